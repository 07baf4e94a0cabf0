version: 1
title: {en: Grid walk, zh: 网格遍历}
# Any run of letters could be a piece of the board, so this form lets none be quoted.
checker: {kind: tokens, form: '(?!)'}
function:
  name: gridWalk
  args: {board: "list[list[char]]", r: int, c: int}
  returns: str
  input: "m n board[m][n] r c"
constraints:
  - 1 <= m <= 50
  - 1 <= n <= 50
  - board[i][j] in string.ascii_letters
  - 0 <= r < m
  - 0 <= c < n
generator: generate.py
feedback: feedback.py

cases:
  - {stdin: "3 5\nJGEKW\nTRQOM\nUSNPL\n2 0\n", stdout: "USNPLMWKEGJTRQO\n"}
  - {stdin: "1 4\nabca\n0 1\n", stdout: "bcaa\n"}

# docs/exercises.md says how the cases without a name were chosen.
groups:
  - name: small
    points: 30
    cases:
      - {name: one-cell, stdin: "1 1\nz\n0 0\n"}
      - {name: one-row, stdin: "1 3\nabc\n0 1\n"}
      - {name: one-column, stdin: "3 1\na\nb\nc\n1 0\n"}
      - {name: same-letters, stdin: "2 2\naA\nba\n0 1\n"}
      - {name: center, stdin: "3 3\nabc\ndef\nghi\n1 1\n"}
      - {name: last-cell, stdin: "4 3\nabc\ndef\nghi\njkl\n3 2\n"}
      # Every start on every board of up to 3 x 3, and boards whose letters repeat.
      - {stdin: "1 1\nN\n0 0\n"}
      - {stdin: "1 2\nqV\n0 0\n"}
      - {stdin: "1 2\nwY\n0 1\n"}
      - {stdin: "1 3\nHbD\n0 2\n"}
      - {stdin: "1 3\nSVP\n0 0\n"}
      - {stdin: "1 3\naaa\n0 2\n"}
      - {stdin: "2 1\nP\nd\n1 0\n"}
      - {stdin: "2 1\nX\np\n0 0\n"}
      - {stdin: "2 1\nb\nb\n1 0\n"}
      - {stdin: "2 2\nKp\naU\n1 0\n"}
      - {stdin: "2 2\naa\naa\n1 1\n"}
      - {stdin: "2 2\nkh\nxE\n0 0\n"}
      - {stdin: "2 2\nnA\nrl\n1 1\n"}
      - {stdin: "2 2\npy\nIg\n0 1\n"}
      - {stdin: "2 3\nNZC\niWa\n0 1\n"}
      - {stdin: "2 3\nXyk\nWei\n0 0\n"}
      - {stdin: "2 3\nanX\nYkV\n0 2\n"}
      - {stdin: "2 3\nbxA\nkjq\n1 2\n"}
      - {stdin: "2 3\nnlS\nmyt\n1 1\n"}
      - {stdin: "2 3\nsum\nIRO\n1 0\n"}
      - {stdin: "3 1\nM\nL\na\n2 0\n"}
      - {stdin: "3 1\ne\nv\nt\n0 0\n"}
      - {stdin: "3 2\nCc\nTl\nNm\n2 1\n"}
      - {stdin: "3 2\nEZ\nTl\ndq\n1 0\n"}
      - {stdin: "3 2\nMR\nTv\net\n0 0\n"}
      - {stdin: "3 2\nYA\nxy\nLa\n2 0\n"}
      - {stdin: "3 2\nbV\nwz\nZJ\n1 1\n"}
      - {stdin: "3 2\nwt\nES\nul\n0 1\n"}
      - {stdin: "3 3\nMIz\ncpZ\nwqD\n2 0\n"}
      - {stdin: "3 3\nOjU\nStE\nkdf\n1 2\n"}
      - {stdin: "3 3\nPAj\ndOc\nFvn\n2 1\n"}
      - {stdin: "3 3\nSIf\ntRu\nWlX\n1 0\n"}
      - {stdin: "3 3\nXDg\nLVx\nscB\n0 1\n"}
      - {stdin: "3 3\naba\naba\nbab\n1 2\n"}
      - {stdin: "3 3\nfnv\nGNx\njXr\n0 2\n"}
      - {stdin: "3 3\nhWp\nDwG\nVHq\n0 0\n"}
      - {stdin: "3 3\niUK\nZOA\ngkB\n2 2\n"}
  # Walks that meet a dead end and go back, and numbers of two digits.
  - name: medium
    points: 30
    cases:
      - {generate: 4 5 0 2}
      - {generate: 6 5 2 3}
      - {generate: 13 12 11 10}
      - {generate: 1 50 0 37}
      - {generate: 50 1 23 0}
      # Starts at each corner, at each edge and inside, on boards with odd and even sides.
      - {stdin: "1 6\nbbbcbc\n0 1\n"}
      - {stdin: "2 7\nISlLWWY\nXxGPogX\n0 4\n"}
      - {stdin: "2 7\nYXZYXZY\nYzzXZzz\n1 2\n"}
      - {stdin: "3 6\nShIPYD\nyVZldB\njQTfuv\n0 4\n"}
      - {stdin: "4 4\nmSVT\nAMch\nCqQW\nVDUw\n3 2\n"}
      - {stdin: "4 4\nuLIR\nWgpf\nqoSi\nZNYJ\n0 0\n"}
      - {stdin: "4 4\nyZYY\nzZYz\nYZXZ\nYXyz\n0 1\n"}
      - {stdin: "4 5\nJyLOk\naywnp\nMYueG\njbdTw\n1 0\n"}
      - {stdin: "4 5\naWomB\nLohLw\nqJjVQ\ntEJxM\n3 1\n"}
      - {stdin: "4 5\nfqUDw\nWCMXs\nzOsiA\nGYJrv\n3 4\n"}
      - {stdin: "4 5\nmsHdF\nhBTze\nUSUyE\nLRkJM\n0 4\n"}
      - {stdin: "4 6\nlPwQoF\njxGKUL\nOXpOwa\notVmvi\n3 5\n"}
      - {stdin: "4 7\nVCNRThL\nmtUdFMu\nsdmacgT\nGWFAqfz\n1 6\n"}
      - {stdin: "4 7\nuVfYPdh\nAERIUkn\njYbDFDh\nqXqWHuL\n2 0\n"}
      - {stdin: "5 3\njvT\nlEJ\nwRw\nmHY\nreF\n1 2\n"}
      - {stdin: "5 4\njpOw\nTZhk\neCuE\nPMNC\nskpV\n0 0\n"}
      - {stdin: "5 5\nAnMqX\nWESOz\nVqVFh\npjgpB\nsLjdm\n4 2\n"}
      - {stdin: "5 5\nYGWml\nFvTFL\ndYLNP\nRtqod\nczESW\n0 0\n"}
      - {stdin: "5 5\nbacbb\nbaccb\nbacbb\nbbcac\nbcbcb\n0 4\n"}
      - {stdin: "5 5\nfrTKH\nLvwIz\noCOPi\nAkbkY\njlDxj\n4 1\n"}
      - {stdin: "5 5\noFgzu\ntevJK\nEbRkV\nBaFnN\nGjfAZ\n2 1\n"}
      - {stdin: "5 5\ntXRBI\nOiNrg\njbwqu\nPZxaL\nTLMhV\n4 0\n"}
      - {stdin: "5 6\nKPrnYh\nitpVJt\nQmhDFN\nUzyFaB\nfyKAZQ\n0 5\n"}
      - {stdin: "5 6\nacqMnl\nytqGgd\nCVRXsC\nQxTpeo\nTkaOEz\n4 5\n"}
      - {stdin: "5 6\npVwyzU\nedcqRE\nmxDmil\nrZaXlR\nFNATbY\n2 0\n"}
      - {stdin: "5 7\nbacbcac\nabcbaba\nacabaca\ncbbcbbc\nbccaaac\n1 6\n"}
      - {stdin: "5 7\neHiXphk\nBNmcrAz\nqCvTyfO\nIQSdMYo\npRQPWHi\n0 5\n"}
      - {stdin: "5 7\notEYYwj\nIvJDGdO\nGsETdPH\nLQCBznL\nKlNCTay\n4 6\n"}
      - {stdin: "5 8\nXxXyxyyY\nzZXZZZXz\nXZYXXZxx\nZZxzZZxZ\nxxyZyZxZ\n1 7\n"}
      - {stdin: "5 8\nbquLeuPF\nfEWvRSwC\nUBBVCpnc\nPGQhAStc\njhqFkZUE\n0 1\n"}
      - {stdin: "5 8\ncsfczikN\nGysJQbxE\nTZSIIMVT\nPyVHemZr\nSGwkfMvo\n3 4\n"}
      - {stdin: "5 8\nxqVsTWAo\nFejRzNka\nMSKeZADm\njNPxbfci\nXDGuVUfY\n0 5\n"}
      - {stdin: "5 8\nyCwiYfeJ\ntTPVDlpT\njagYFNqR\nmGXDHUsE\nIGhMyLSh\n4 0\n"}
      - {stdin: "6 1\nc\na\na\nc\nb\nb\n5 0\n"}
      - {stdin: "6 2\nyS\nyF\nLL\nnh\njz\nRT\n2 0\n"}
      - {stdin: "6 4\nQmJs\nvOrA\nFrWf\nHnoP\nwVYh\nuGED\n0 3\n"}
      - {stdin: "6 4\nbzOy\nXniO\nypsK\nHlbW\nKuCu\nekRG\n4 3\n"}
      - {stdin: "6 4\nccca\nbaca\ncbca\nccaa\nabcb\nccba\n4 0\n"}
      - {stdin: "6 5\nPJynh\nBmTeY\nAlVgi\nEVsNS\njSYfg\nrOFNd\n4 1\n"}
      - {stdin: "6 5\nabaca\ncaaba\ncbbca\naccbb\ncaccb\nbacaa\n0 1\n"}
      - {stdin: "6 6\nbffadd\nfbfcbe\neaeaac\nbcdcba\nfcdabc\nbffadd\n4 2\n"}
      - {stdin: "6 7\naBaaaAA\nAAAbAAb\nAbbbABb\nbbaAAaB\nBAbAbbA\nababAAA\n5 0\n"}
      - {stdin: "6 7\ncacbabb\nbcaaaaa\nbacbbcb\ncbccbba\nbccacab\nccbcccc\n0 0\n"}
      - {stdin: "7 2\naa\nBa\nba\nAA\nAA\nBa\naa\n6 1\n"}
      - {stdin: "7 2\nma\nJD\npc\nYX\nnM\nGG\nNQ\n2 1\n"}
      - {stdin: "7 5\naZBQd\nJqILt\nfnGwl\ndTeme\nYhgLY\nJyyqu\npoPHb\n1 4\n"}
      - {stdin: "7 5\nqNsVx\nPDIhZ\nAjWiF\njeTcG\nyzaXn\nqCyob\nWKsUm\n0 3\n"}
      - {stdin: "7 6\nwGoiDU\ntjvVKJ\nNFeHyT\nYWLMIA\nPDRYqu\ntSwbJh\nzQsycb\n6 3\n"}
      - {stdin: "7 7\nAIEBwfB\nKtJTOHE\nKUlHDTt\nArmzNaw\nxbRWCie\ngYGPvjy\nscMXovq\n5 6\n"}
      - {stdin: "7 7\nXXyZZzy\nyzzzxzx\nXXyZZzy\nyZyYYYZ\nxXYyyxX\nxzXXzyy\nyYYXxXy\n5 4\n"}
      - {stdin: "7 7\nYxyzxxz\nyYXzzYz\nYxyzxxz\nYXzxZXX\nXyYYZyz\nxYzzYyx\nZzyzXYx\n2 0\n"}
      - {stdin: "7 8\nPmwiMEFD\nkqBiTyeC\nmNZGIbkl\naOghEAIs\nYrjQCMKJ\nefsGpPcL\nOXxSzoXz\n2 1\n"}
      - {stdin: "7 8\nfxEVNLPB\nMUcGjnAh\ntQxhmZJf\nXrXHBiMb\nazuPyWiU\nsednYIDu\nzroDRFwK\n6 2\n"}
      - {stdin: "7 8\nqdBFNGov\nyWSSJtfO\nxeLWHBKV\nMOpjMuFX\ngmJaickA\nnPaUuwjP\nrzZqeldi\n6 1\n"}
      - {stdin: "8 2\noQ\nvp\nti\nHS\nJQ\ncf\nSX\njl\n6 0\n"}
      - {stdin: "8 4\nxWua\nCqzk\nDoOl\nAwKV\nJvVo\nQppi\negSC\ndhrk\n7 0\n"}
      - {stdin: "8 5\nfdyEm\nwQSpc\nQkKhT\nHbMRa\ncBVRM\nrGdIV\nUaLOt\nHFSuF\n3 2\n"}
      - {stdin: "8 5\nyxZxX\nXXzXy\nYyxyY\nYxxZx\nXyXxY\nXYzyZ\nyYYZX\nyXyZZ\n6 2\n"}
      - {stdin: "8 6\nZyZxXZ\nyzXxZZ\nyXzzzz\nZYyyZX\nzXXYzy\nYzXxyz\nZxzZYY\nYXYXxX\n3 2\n"}
      - {stdin: "8 8\nEKFykTXM\nNoEnFzPw\nprfLGPAd\nkQbuLUUD\nZoOKYNzt\npmQBlMVI\nveYfOrZn\nlbwJSAsj\n2 1\n"}
      - {generate: 2 50 1 25}
      - {generate: 50 2 30 0}
      - {generate: 3 49 1 48}
      - {generate: 49 3 10 1}
      - {generate: 1 50 0 49}
      - {generate: 50 1 49 0}
      - {generate: 10 10 9 9}
      - {generate: 11 11 10 10}
      - {generate: 12 13 5 10}
      - {generate: 17 17 8 8}
      # Every start on 2 x 4, 4 x 2, 3 x 4 and 4 x 4, and boards of one letter.
      - {stdin: "2 4\nypOG\nbQaM\n0 0\n"}
      - {stdin: "2 4\nUTIx\nbFjh\n0 1\n"}
      - {stdin: "2 4\nglPK\nDOns\n0 2\n"}
      - {stdin: "2 4\nbuTX\nPlcD\n0 3\n"}
      - {stdin: "2 4\nKTtd\nwozZ\n1 0\n"}
      - {stdin: "2 4\nShNZ\nUIKe\n1 1\n"}
      - {stdin: "2 4\nkEVP\nZdut\n1 2\n"}
      - {stdin: "2 4\ndtBV\nGMhS\n1 3\n"}
      - {stdin: "4 2\nbd\nzq\npL\nYZ\n0 0\n"}
      - {stdin: "4 2\nAv\nQG\nUy\nSk\n0 1\n"}
      - {stdin: "4 2\nWf\nOY\ncA\nuJ\n1 0\n"}
      - {stdin: "4 2\nIS\nnm\nbh\nMF\n1 1\n"}
      - {stdin: "4 2\nER\nQl\ntA\nru\n2 0\n"}
      - {stdin: "4 2\nxV\nfM\nNr\nHP\n2 1\n"}
      - {stdin: "4 2\nMV\nNw\nmh\nER\n3 0\n"}
      - {stdin: "4 2\nMz\nRH\nSl\nPx\n3 1\n"}
      - {stdin: "3 4\nAHVG\nkTmR\nPEci\n0 0\n"}
      - {stdin: "3 4\nbDCM\nIuwH\nfzaR\n0 1\n"}
      - {stdin: "3 4\nDolV\nmHsJ\nFgPf\n0 2\n"}
      - {stdin: "3 4\ntvDa\nBryZ\nsQnM\n0 3\n"}
      - {stdin: "3 4\nFMjr\nuVgD\nmHUP\n1 0\n"}
      - {stdin: "3 4\nagIV\ndmAR\nsoWS\n1 1\n"}
      - {stdin: "3 4\nCFSk\nqpyu\ndOgZ\n1 2\n"}
      - {stdin: "3 4\nunwM\npEUx\nWTbf\n1 3\n"}
      - {stdin: "3 4\npIZQ\nmNuh\ntoLV\n2 0\n"}
      - {stdin: "3 4\nCGqL\ntHZF\nAdEi\n2 1\n"}
      - {stdin: "3 4\nKtYj\nWokL\nQble\n2 2\n"}
      - {stdin: "3 4\nLQGH\nvAel\nSxyj\n2 3\n"}
      - {stdin: "4 4\nOLRX\nTrpv\nMuNB\nCjPW\n0 0\n"}
      - {stdin: "4 4\nuPcO\nQxhl\nmMrJ\nfozN\n0 1\n"}
      - {stdin: "4 4\nglLK\nMTFi\nwxoC\nbsjU\n0 2\n"}
      - {stdin: "4 4\nrmGB\nZyxi\nctTO\naRvQ\n0 3\n"}
      - {stdin: "4 4\nEfaj\nDYtN\nJBSr\nsqUM\n1 0\n"}
      - {stdin: "4 4\nnNDQ\nFySL\nBbCz\nMitx\n1 1\n"}
      - {stdin: "4 4\nMjEZ\nIncK\nFokx\nTOUL\n1 2\n"}
      - {stdin: "4 4\nsrTW\nKdpc\naMBR\nHviQ\n1 3\n"}
      - {stdin: "4 4\nBDIj\nRmZN\nzlWG\noMah\n2 0\n"}
      - {stdin: "4 4\neKlA\nxbqX\nPUZD\nstwi\n2 1\n"}
      - {stdin: "4 4\nNiEx\nuVYL\nGWAc\nTQUI\n2 2\n"}
      - {stdin: "4 4\nBgdL\npXoi\nwHuk\ntcMe\n2 3\n"}
      - {stdin: "4 4\njrQo\nlRSe\nPwWu\nDdUz\n3 0\n"}
      - {stdin: "4 4\nSPWN\nmwvR\nUjMD\nIfYL\n3 1\n"}
      - {stdin: "4 4\nYQZB\nWnvL\nsFIX\nHlJx\n3 2\n"}
      - {stdin: "4 4\ntzls\nKXWj\nSfuQ\ndqDw\n3 3\n"}
      - {stdin: "3 4\naaaa\naaaa\naaaa\n1 2\n"}
      - {stdin: "5 5\nZZZZZ\nZZZZZ\nZZZZZ\nZZZZZ\nZZZZZ\n2 2\n"}
  - name: large
    points: 40
    cases:
      - {generate: 37 50 20 49}
      - {generate: 50 41 49 17}
      - {generate: 50 50 0 0}
      - {generate: 50 50 24 31}
      - {generate: 33 33 32 16}
      - {generate: 49 50 1 1}
      - {generate: 50 49 48 0}
      - {generate: 50 50 0 49}
      - {generate: 50 50 1 24}
      - {generate: 50 50 49 0}
      - {generate: 50 50 49 49}
      - {generate: 50 50 48 48}
      # Every other height and width.
      - {generate: 5 28 4 0}
      - {generate: 6 9 0 0}
      - {generate: 7 7 6 0}
      - {generate: 8 13 2 12}
      - {generate: 9 34 0 6}
      - {generate: 10 49 6 15}
      - {generate: 11 23 0 17}
      - {generate: 12 16 9 10}
      - {generate: 13 30 0 12}
      - {generate: 14 17 11 11}
      - {generate: 15 39 0 0}
      - {generate: 16 24 1 2}
      - {generate: 17 20 16 0}
      - {generate: 18 19 17 6}
      - {generate: 19 29 13 6}
      - {generate: 20 37 2 36}
      - {generate: 21 18 2 0}
      - {generate: 22 48 11 0}
      - {generate: 23 47 15 27}
      - {generate: 24 22 4 0}
      - {generate: 25 40 24 33}
      - {generate: 26 38 1 0}
      - {generate: 27 26 14 16}
      - {generate: 28 36 0 0}
      - {generate: 29 35 0 14}
      - {generate: 30 31 29 0}
      - {generate: 31 8 4 1}
      - {generate: 32 42 0 22}
      - {generate: 33 6 21 5}
      - {generate: 34 5 0 0}
      - {generate: 35 44 34 13}
      - {generate: 36 12 16 9}
      - {generate: 37 33 23 12}
      - {generate: 38 11 37 0}
      - {generate: 39 46 38 33}
      - {generate: 40 14 39 0}
      - {generate: 41 43 10 42}
      - {generate: 42 32 0 14}
      - {generate: 43 45 42 0}
      - {generate: 44 15 25 2}
      - {generate: 45 10 0 2}
      - {generate: 46 27 30 26}
      - {generate: 47 25 46 1}
      - {generate: 48 21 47 19}
      - {generate: 49 41 48 40}
