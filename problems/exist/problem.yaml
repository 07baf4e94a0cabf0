version: 1
title: {en: Word search, zh: 单词搜索}
checker: {kind: tokens, ignore_case: true, form: 'true|false'}
function:
  name: exist
  args: {board: "list[list[char]]", word: str}
  returns: bool
  input: "m n board[m][n] word"
constraints:
  - 1 <= m <= 6
  - 1 <= n <= 6
  - 1 <= len(word) <= 15
  - board[i][j] in string.ascii_letters
  - word[i] in string.ascii_letters
generator: generate.py
feedback: feedback.py

cases:
  - {stdin: "3 4\nSTAR\nEKCO\nPLAN\nSTACK\n", stdout: "true\n"}
  - {stdin: "3 4\nSTAR\nEKCO\nPLAN\nSTATS\n", stdout: "false\n"}
  - {stdin: "2 2\nGo\nal\ngo\n", stdout: "false\n"}

# docs/exercises.md says how the cases without a name were chosen.
groups:
  - name: small
    points: 25
    cases:
      - {name: one-cell, stdin: "1 1\na\na\n"}
      - {name: other-case, stdin: "1 1\na\nA\n"}
      - {name: too-long, stdin: "1 2\naa\naaa\n"}
      - {name: last-cell, stdin: "2 3\nabc\ndeF\nF\n"}
      - {name: first-letter, stdin: "1 4\nAbxa\nab\n"}
      - {name: middle-start, stdin: "1 6\naxabxa\nab\n"}
      - {name: one-column, stdin: "4 1\nz\nZ\nx\nX\nXxZz\n"}
      - {name: case-inside, stdin: "2 3\naBc\nbCA\nabc\n"}
      # Tiny boards of each shape, which programs often treat apart.
      - {stdin: "1 1\nZ\nZ\n"}
      - {stdin: "1 1\na\nb\n"}
      - {stdin: "1 1\nk\nK\n"}
      - {stdin: "1 1\na\naa\n"}
      - {stdin: "1 1\na\nab\n"}
      - {stdin: "1 1\na\nba\n"}
      - {stdin: "1 1\nn\nnnn\n"}
      - {stdin: "1 2\nAA\na\n"}
      - {stdin: "1 2\nZZ\nz\n"}
      - {stdin: "1 2\nTO\nOT\n"}
      - {stdin: "1 2\nTd\nTd\n"}
      - {stdin: "1 2\naa\naa\n"}
      - {stdin: "1 2\nab\nab\n"}
      - {stdin: "1 2\nab\nba\n"}
      - {stdin: "1 2\nab\nbb\n"}
      - {stdin: "1 6\nItBquv\nuqBv\n"}
      - {stdin: "1 6\nfsnXSV\nfsnS\n"}
      - {stdin: "1 6\nKKKKKK\nKKKKKK\n"}
      - {stdin: "2 1\nj\nj\nJ\n"}
      - {stdin: "2 1\nx\nx\nX\n"}
      - {stdin: "2 1\nT\nb\nTb\n"}
      - {stdin: "2 1\na\na\naa\n"}
      - {stdin: "2 1\na\nb\nab\n"}
      - {stdin: "2 1\na\nb\nba\n"}
      - {stdin: "2 1\na\nb\nbb\n"}
      - {stdin: "2 1\ne\nr\nre\n"}
      - {stdin: "2 2\nNn\nnN\nNN\n"}
      - {stdin: "2 2\nQn\nrv\nnn\n"}
      - {stdin: "2 2\nrp\nVV\npV\n"}
      - {stdin: "2 2\nIb\nsY\nbbI\n"}
      - {stdin: "2 2\nNN\nNZ\nNNZ\n"}
      - {stdin: "2 2\nFq\nFL\nFqFL\n"}
      - {stdin: "2 2\naA\nAa\naAAa\n"}
      - {stdin: "2 3\nxxx\nxxx\nxxxxxx\n"}
      - {stdin: "3 1\nS\nS\nS\nSSS\n"}
      - {stdin: "4 1\nO\nO\nR\ne\nOe\n"}
      - {stdin: "6 1\nx\nx\nx\nx\nx\nH\nH\n"}
  - name: moves
    points: 25
    cases:
      - {name: diagonals, stdin: "3 3\nbxb\nxax\nbxb\nab\n"}
      # Each a would reach a b by leaving one edge for the opposite one, or by skipping a cell.
      - {name: wrap-left-up, stdin: "3 3\naxb\nxxx\nbxx\nab\n"}
      - {name: wrap-right-down, stdin: "3 3\nxxb\nxxx\nbxa\nab\n"}
      # The same from the end of one row to the start of the next, and back.
      - {name: next-row, stdin: "4 6\nxxxxxa\nbxxxxx\nxxxxxb\naxxxxx\nab\n"}
      - {name: spiral, stdin: "3 3\nabc\nhid\ngfe\nabcdefghi\n"}
      - {name: wide, stdin: "2 6\nZYXWVU\nOPQRST\nOPQRSTUVWXYZ\n"}
      - {name: tall, stdin: "6 2\nzo\nyp\nxq\nwr\nvs\nut\nopqrstuvwxyz\n"}
      # Larger shapes, with traces that start, turn and end in different places.
      - {stdin: "2 5\nQQnQn\nynQQQ\nQyQn\n"}
      - {stdin: "2 5\nDfqai\nrJzwu\nwuiaqzJfDr\n"}
      - {stdin: "2 6\ndmdmxm\nqdmdqm\nmddd\n"}
      - {stdin: "2 6\nteeete\neeDeeD\nteeeeeD\n"}
      - {stdin: "3 6\njjPyjj\njjjjjj\njjjjjb\nb\n"}
      - {stdin: "4 2\nFb\nbX\nFX\nFb\nFbXbFXbF\n"}
      - {stdin: "4 4\neeOv\neAAv\nOeeO\nvAee\nve\n"}
      - {stdin: "4 4\nAAXA\nXsAA\nAsAX\nAAAA\nAXXA\n"}
      - {stdin: "4 5\nsOOOO\nOOOOs\nsOOOY\nOsOOO\nYOOOOs\n"}
      - {stdin: "5 5\nPPWPP\nPPPPP\nPPPWP\nPPPWP\nPPPPM\nM\n"}
      - {stdin: "5 5\nXXXhr\nXhrmr\nahrmX\nrrXXr\nhXrhr\nrmXh\n"}
      - {stdin: "5 6\nuueuee\nueuueu\nuueeee\nueueeu\nuuuuuE\nE\n"}
      - {stdin: "5 6\nsxMWxx\nsMMxxx\nxxsxfi\nMxfsfs\nxMxxxM\nfxMf\n"}
      - {stdin: "6 3\nGGf\nGGG\nGGG\nGff\nfGG\nGeG\neGG\n"}
      - {stdin: "6 4\nZIff\nZZfw\nIZfw\nwwZf\nZfff\nfffi\nifwf\n"}
      - {stdin: "6 5\nSJdJJ\ndJJJJ\ndJJJS\nJJJSS\nSJJJJ\nJJJod\no\n"}
      - {stdin: "6 5\nAZrZr\nZZrrr\nrrrrr\nrrrrr\nrZrrZ\nrrZZr\nrZrA\n"}
      - {stdin: "6 6\nAjjAwF\njAjjjj\njjjjjj\njjAjjA\njjjjjj\njjAAjj\njw\n"}
      - {stdin: "6 6\nbbbbbb\nIIsdss\nsIbddv\nIdsbbs\nbbdbIv\nvbdbdI\nsdI\n"}
      - {stdin: "6 6\nfffUUj\nffffff\nfffUff\nfUUfGf\nfffUUV\nfhfUff\nfUV\n"}
      - {stdin: "6 6\ncdZcpd\ndZZcZd\ndccdZd\nZpZcZc\nZcdNZc\nccpdVN\nccNVd\n"}
  - name: backtracking
    points: 25
    cases:
      # The first start fails, and the trace from the second runs through it.
      - {name: second-start, stdin: "1 3\nBAA\nAAB\n"}
      # The board has enough of each letter, so counting them does not give the answer away.
      - {name: back-to-start, stdin: "2 4\nabxa\ndcxx\nabcda\n"}
      - {name: crossing, stdin: "3 4\nxfxb\nabcx\nxedx\nabcdebf\n"}
      # A used cell must not match when it is marked by X or by changing its case.
      - {name: marks, stdin: "2 5\nXaBzb\nzzzzA\naBA\n"}
      - {name: mark-X, stdin: "1 4\nabzX\nabX\n"}
      # The trace needs a cell that a dead end used: in one of these two, whichever direction is
      # tried first, and in the third under every order.
      - {name: dead-end-right, stdin: "2 3\nabc\nbbx\nabbbc\n"}
      - {name: dead-end-down, stdin: "3 2\nab\nbb\ncx\nabbbc\n"}
      - {name: dead-ends, stdin: "3 3\naac\naaa\ncaa\ncaaaaacaa\n"}
      # True only if a cell is freed too early, while the trace still runs through it.
      - {name: freed-early, stdin: "2 4\naaab\naabb\naaababa\n"}
      - {name: inner-start, stdin: "3 4\nAABA\nABBA\nAABA\nBBABAAAA\n"}
      # Few letters, so that a search meets the same cell by many ways.
      - {stdin: "1 2\nab\naba\n"}
      - {stdin: "1 2\nba\nbac\n"}
      - {stdin: "1 3\nGGi\nGiG\n"}
      - {stdin: "1 4\nDDND\nNDD\n"}
      - {stdin: "1 4\nFBFF\nBFF\n"}
      - {stdin: "1 4\nWDWD\nDWDW\n"}
      - {stdin: "1 4\nlbll\nblll\n"}
      - {stdin: "1 5\nAPAAA\nAAAA\n"}
      - {stdin: "1 5\njjTjT\njTjj\n"}
      - {stdin: "1 5\nDDDZZ\nDDDZZ\n"}
      - {stdin: "1 6\nqqWqWW\nWqWW\n"}
      - {stdin: "2 1\nA\nA\nAAA\n"}
      - {stdin: "2 1\na\nb\naba\n"}
      - {stdin: "2 2\nZz\nZz\nzZz\n"}
      - {stdin: "2 2\nAA\nAa\nAAAA\n"}
      - {stdin: "2 2\nBM\nMM\nMMBM\n"}
      - {stdin: "2 2\ndA\nQA\nAQdA\n"}
      - {stdin: "2 2\ngg\ngg\nggggg\n"}
      - {stdin: "2 2\nnP\nMk\nkMnPk\n"}
      - {stdin: "2 2\nsh\npI\npshIp\n"}
      - {stdin: "2 3\nsHH\nHsS\nHsHsH\n"}
      - {stdin: "2 3\neeu\nuuu\nuueeuu\n"}
      - {stdin: "2 3\nnnP\nnnn\nnnnnnn\n"}
      - {stdin: "2 4\nbcbC\nbbcb\nbcbCbb\n"}
      - {stdin: "2 4\nXHkX\nXHXX\nHXXHkXXX\n"}
      - {stdin: "2 4\nzzez\nzzee\nzzeezezz\n"}
      - {stdin: "2 5\nAIAAA\nNAAAA\nAAAIAAAN\n"}
      - {stdin: "2 6\nKKKKKK\nKMKMKK\nKKKKKKKKK\n"}
      - {stdin: "2 6\nUkUkUk\nokUooU\nkUooUkoUkUkU\n"}
      - {stdin: "3 1\nH\nb\nh\nbhH\n"}
      - {stdin: "3 2\nNz\nNN\nNz\nNNNN\n"}
      - {stdin: "3 2\ntt\ntQ\ntd\ntttt\n"}
      - {stdin: "3 2\nab\naa\naa\naaaba\n"}
      - {stdin: "3 2\nmG\nGv\nMX\nGmXvG\n"}
      - {stdin: "3 2\nmm\nTT\nTT\nTTTTTT\n"}
      - {stdin: "3 2\nxV\nVD\nVO\nVVODVx\n"}
      - {stdin: "3 3\nSmS\nmSS\nmmm\nSSSS\n"}
      - {stdin: "3 3\nzmz\nzzm\nzzm\nmzmzm\n"}
      - {stdin: "3 4\nZZkZ\neekZ\nkZZe\nZZZe\n"}
      - {stdin: "3 4\nHwwH\nwwDw\nwwwH\nwDwHwHwwHww\n"}
      - {stdin: "3 4\nLLLL\nLLLU\nLUUL\nLULLLLLLULL\n"}
      - {stdin: "3 4\nIIIj\nIIjZ\nIIjI\nIjjIIIIIIIjZ\n"}
      - {stdin: "3 5\niyyTy\nydddy\ntdiid\nidyt\n"}
      - {stdin: "3 6\nxEEEEx\noEDEoE\nEEEoEx\nEEEEEE\n"}
      - {stdin: "4 1\nh\nh\nD\nh\nDhh\n"}
      - {stdin: "4 1\nx\nx\nM\nx\nMxx\n"}
      - {stdin: "4 1\nB\ni\nb\ni\nibib\n"}
      - {stdin: "4 1\nE\nT\nE\nT\nETET\n"}
      - {stdin: "4 1\nY\ny\ny\ny\nyyyy\n"}
      - {stdin: "4 1\nj\nj\nl\nj\njjjl\n"}
      - {stdin: "4 2\nob\noo\nob\nbb\nbbbb\n"}
      - {stdin: "4 2\nYF\nYY\nYY\nYF\nFYYYYYYF\n"}
      - {stdin: "4 3\nmZm\nZZZ\nZZZ\nmmZ\nZmmm\n"}
      - {stdin: "4 3\nvvv\nvvM\nvvM\nvMv\nMvvvvvvMvvM\n"}
      - {stdin: "4 3\nNNm\nNmm\nNNN\nNNm\nNNNmNmmNNNmN\n"}
      - {stdin: "4 3\naaA\naaA\naAA\nAaA\nAAaAaaaaAAaA\n"}
      - {stdin: "4 3\nfkn\nfnf\nnnf\nnff\nffnnffknfnnf\n"}
      - {stdin: "4 4\ntttt\ntttO\nzttt\nOzzt\nOztttzz\n"}
      - {stdin: "5 1\nX\ni\nX\nX\nX\nXXXX\n"}
      - {stdin: "5 1\nD\nv\nD\nD\nD\nDvDDD\n"}
      - {stdin: "5 2\nGt\nGG\nGG\nGG\nGO\nGGGGGGGG\n"}
      - {stdin: "5 2\nNN\nNN\nFN\nXN\nNN\nNNNNNXFNNN\n"}
      - {stdin: "5 2\nKK\nKK\nKK\nKK\nKK\nKKKKKKKKKKK\n"}
      - {stdin: "5 5\nNNNMN\nNMNMM\nNMMNN\ngGNNN\ngNNNN\nNNMMgN\n"}
      - {stdin: "6 1\na\na\nA\nA\na\nA\naAaA\n"}
      - {stdin: "6 1\nZ\nZ\nZ\nZ\nT\nZ\nZTZZZZ\n"}
      - {stdin: "6 1\nv\nU\nv\nU\nv\nU\nUvUvUv\n"}
      - {stdin: "6 2\ndD\nDd\nDD\nDD\nDD\nDD\nDDDDDDDDDD\n"}
      - {stdin: "6 2\ntt\ntD\ntt\ntt\ntt\nTt\ntttttttttt\n"}
      - {stdin: "6 2\npp\nTT\npp\npT\npp\npT\nTpppTppTppTp\n"}
      - {stdin: "6 3\nedD\nKde\nDdK\nDDD\nDKd\neDK\nKdDe\n"}
      - {stdin: "6 3\nnnz\nHHn\nzHn\nzHn\nnzz\nnHz\nznHzH\n"}
      - {stdin: "6 4\nzzzz\nzzzg\nzzzg\ngzgz\nGzzD\nzgzz\ngzzggz\n"}
      - {stdin: "6 6\nxxxoxx\nxyxxxo\nZxxxxy\nZxyyoy\nxZxyxT\nyxxxxo\nxxT\n"}
  - name: large
    points: 25
    cases:
      # The only trace starts in the last cell, and the second case differs in its 15th letter.
      - {name: longest, stdin: "6 6\nkjihgf\nlAAAAe\nmAAAAd\nnAAAAc\noAAAAb\npAAAAa\nabcdefghijklmno\n"}
      - {name: last-letter, stdin: "6 6\nkjihgf\nlAAAAe\nmAAAAd\nnAAAAc\noAAAAb\npAAAAa\nabcdefghijklmnp\n"}
      - {generate: found 6 5 12 4}
      - {generate: missing 5 6 12 3}
      - {generate: found 6 6 15 2}
      - {generate: missing 6 6 15 3}
      # Each is true if used cells are marked by one of nine letters. Together they try all 52.
      - {stdin: "6 6\nbghifg\nefejeh\ndabcdi\ncCfbba\nbOedcC\njihgfO\nOCabcdefghij\n"}
      - {stdin: "6 6\nlqrspq\nopotor\nnklmns\nmTpllk\nlXonmT\ntsrqpX\nXTklmnopqrst\n"}
      - {stdin: "6 6\nvABCzA\nyzyDyB\nxuvwxC\nwqzvvu\nvVyxwq\nDCBAzV\nVquvwxyzABCD\n"}
      - {stdin: "6 6\nFKLMJK\nIJINIL\nHEFGHM\nGBJFFE\nFmIHGB\nNMLKJm\nmBEFGHIJKLMN\n"}
      - {stdin: "6 6\nPUVWTU\nSTSXSV\nROPQRW\nQyTPPO\nPGSRQy\nXWVUTG\nGyOPQRSTUVWX\n"}
      - {stdin: "6 6\nZefgde\ncdchcf\nbYZabg\naBdZZY\nZKcbaB\nhgfedK\nKBYZabcdefgh\n"}
      # As in the groups above, but with too many paths to try them all.
      - {stdin: "3 5\niiixx\niixix\niiiix\nxiiiiiixxixi\n"}
      - {stdin: "3 5\nQTQAQ\nNNQQQ\nQTQQA\nTQQNNQTQAQQAQQQ\n"}
      - {stdin: "3 5\nUffff\nbffbU\nUUbbb\nbbbfbUfffffUUbU\n"}
      - {stdin: "3 6\nTmTmmt\nttmmtm\nmmttmt\ntmmtmtmmt\n"}
      - {stdin: "3 6\nCCuCCC\nCCuCCW\nCCWWuC\nuCCCCCCWWu\n"}
      - {stdin: "4 4\nyLLy\nLLBL\nLLBL\nLBXL\nBLLBLLLyLLyLL\n"}
      - {stdin: "4 4\nfcmf\nfcff\ncfff\nffcf\nfcfmffffcffffcf\n"}
      - {stdin: "4 5\nVRppV\nVpVpV\npRVVR\nRVRRV\nVpVpVVVVVpVVR\n"}
      - {stdin: "4 5\nEEkEE\nEEEkE\nEEEEO\nEkkEE\nkEEEEEkkEEkEEEE\n"}
      - {stdin: "4 5\nGGGGG\nGGGGX\nGGGGG\nGXGGj\nXGGGGGGGGGGjGGG\n"}
      - {stdin: "4 5\nRRNNc\nNNNNN\nNNNNR\nNNNNN\nRNNNNNNNNNNcNNN\n"}
      - {stdin: "4 5\nnnnnK\nqnknn\nnnqnn\nnqnqn\nqnnqnqnnnKnnnnn\n"}
      - {stdin: "4 6\nxxxGGx\nxxxcxx\nxxxxxx\nxxccLx\ncxxxxxcLxxGx\n"}
      - {stdin: "4 6\nTOTTTT\nTTTTBT\nTOOOTO\nOTOTBT\nBTOTBTTTTTOOT\n"}
      - {stdin: "4 6\nZZZZPZ\nZYZZZZ\nPZPPPZ\nZYZPYP\nYZPZYZZZZZPPZ\n"}
      - {stdin: "4 6\nSFISSS\nSSFSSS\nFSSFSS\nSSFSSS\nSSSFSSFSSSSSFI\n"}
      - {stdin: "4 6\nFIIIFI\nSqqqIq\nIIIIFI\nIIIIII\nFIqIFIIIIIqqIII\n"}
      - {stdin: "4 6\nHHHHHl\nHHlHHH\nllHlHl\nHlHHlH\nHHlHlHHHHllHHHl\n"}
      - {stdin: "4 6\nOOORRR\nOOWROO\nOOOROO\nOWOOOO\nOOOORROOOOWOOWO\n"}
      - {stdin: "4 6\nZZZzZz\nZzzZZU\nzUZhhZ\nZZhhZZ\nhZZhZzZZZZzZZUZ\n"}
      - {stdin: "4 6\neccccc\nxcccxc\neeeece\ncxccxc\nccceecccccxcecx\n"}
      - {stdin: "4 6\nnHHHfH\nHnnnHn\nHHHHfH\nHHHHHH\nfHnHfHHHHHnnHHH\n"}
      - {stdin: "5 3\nNII\nIII\nINN\nIII\nNJN\nIIINNNINIIIIIN\n"}
      - {stdin: "5 3\nxrr\nxrr\nrrr\nrxr\nxrr\nrrrrrrrxrrrrxx\n"}
      - {stdin: "5 3\nggg\nTgg\nggg\nggQ\ngTg\ngggQgTgggTggggg\n"}
      - {stdin: "5 4\nhkrt\nxYdX\nEJHp\nMQOl\nIZBq\nJHOlqBZQd\n"}
      - {stdin: "5 4\nAQQQ\nQQQQ\nQQQQ\nHQQQ\nQQQQ\nHQQQQQQQQQQAQ\n"}
      - {stdin: "5 4\nlolo\nJlll\nlJJl\nJlll\nllJl\nllJlJlllolllll\n"}
      - {stdin: "5 4\nKYYK\nKKKY\nKKYK\nKKKK\nKKYK\nKKKKKKKYYKYKKKK\n"}
      - {stdin: "5 4\nNMNN\nNNNN\nNMNN\nMNNN\nNMMN\nNNNNNNNMMNMNNNN\n"}
      - {stdin: "5 4\nWWzz\nWzWW\nzWWz\nWWWz\nWWWW\nzWWWWWzzWWzWWWW\n"}
      - {stdin: "5 4\naaaa\naaab\naaba\nbaoa\naaaa\naaaaaaabaoaabaa\n"}
      - {stdin: "5 4\nmmST\nmmmT\nmmmm\nmmmm\nmTmk\nTmmmmmmmmmmkmmm\n"}
      - {stdin: "5 4\nvvvB\nvvvB\nvvvv\nvvvv\nvBvi\nBvvvvvvvvvvivvv\n"}
      - {stdin: "5 5\nWWXWP\nWXWXW\nWWKWW\nWWKXW\nWWXKW\nKXKWWKWXWWWWWX\n"}
      - {stdin: "5 5\nFiFFF\nPiFFF\nFFiFF\nFiFiF\nFFFiF\nFFFFiFiFFFiPFFF\n"}
      - {stdin: "5 5\nJuJJJ\nIuJJJ\nJJuJJ\nJuJuJ\nJJuIu\nJJJJuJuJJJuIJJJ\n"}
      - {stdin: "5 5\nbbbbB\nbBbbB\nbbbbB\nbbBBB\nbBBbb\nbbBBbBbbbbbbBbB\n"}
      - {stdin: "5 5\npCppp\npCpCp\nppCpp\npppCr\npppCC\nppppCpCpppCrppp\n"}
      - {stdin: "5 5\npWppp\npfpfp\nfpfpp\npppff\nppppp\nppppfpfpppfWppp\n"}
      - {stdin: "5 6\nDfDfDD\nfflDDD\nDDDfDf\nfDfDDl\nDDDDDD\nlDfDDDDDDDfDfl\n"}
      - {stdin: "5 6\nFFFFFF\noFFDFF\nDFDFFo\nFFFoFD\nFFDFFF\noFDFFFFFFFDFDo\n"}
      - {stdin: "5 6\nPPfPPP\nPPPsPf\nfPfPPf\nsPPfPP\nPPPPPP\nsPfPPPPPPPfPfs\n"}
      - {stdin: "6 3\ndZd\nddd\nddd\nddd\nddb\nZxd\nddddddddZdddddZ\n"}
      - {stdin: "6 3\nhch\nhhh\nhhh\nhhh\nchh\nhQc\nhhhhhhhhchhhhhc\n"}
      - {stdin: "6 4\nikkk\nkkkk\nktkk\nikik\niitk\ntkkt\ntikkkkkik\n"}
      - {stdin: "6 4\nBjjB\nBBlB\nlBjB\nBBBB\nBBBj\nBBBB\njBBjBlBBlBBB\n"}
      - {stdin: "6 4\npppp\nzppp\npppz\nppAp\nppzz\npzpp\npzppppppppApp\n"}
      - {stdin: "6 4\nwkkk\nkkkk\nkwkk\nkkmk\nkwkk\nkwkk\nwkkkkkkkkwkkm\n"}
      - {stdin: "6 4\naAaa\naaaa\naaAa\naaAA\naAaA\nAaAA\naaAAaaaAaAAAAA\n"}
      - {stdin: "6 4\niiii\niiib\niiwi\niwii\niiww\niiii\niiwiwiiiiwwiii\n"}
      - {stdin: "6 4\nuQQd\nuQdQ\nQQdd\nQQdQ\nQuQu\nQQdQ\nQQddQQQQQuQdQu\n"}
      - {stdin: "6 4\npppE\nprpp\npdpr\npprp\npppr\npprp\nrdppppprppppppp\n"}
      - {stdin: "6 4\nvvve\nevve\nvOvv\nevve\nvvvv\nevee\nvveevvvevvveevv\n"}
      - {stdin: "6 5\npBppB\npBpBp\npBppp\nppppp\npppNN\npNppB\nNppNBppp\n"}
      - {stdin: "6 5\nRRRRR\nRRRRb\nRERbR\nRRERR\nERRVE\nbVEVR\nbRERRRRRRRERE\n"}
      - {stdin: "6 5\nccngn\nccccc\nncncc\ncgcnc\nccccc\nRcncn\ngcncccccccncng\n"}
      - {stdin: "6 5\nRFaaF\nFFFFF\nFRFaF\naFaFF\nFFFFF\nFFaRF\nRFaFFFFFFFaFaRF\n"}
      - {stdin: "6 5\nqqqqB\nUqqqq\nqUqBq\nsqBqq\nBqqqq\nBqBUq\nUqBqqqqqqqBqBqq\n"}
      - {stdin: "6 6\nrttttt\nttttrt\ntjtrtt\ntttttr\nrrttrt\nrtrttt\nrttrrtt\n"}
      - {stdin: "6 6\nFmBmFB\nmBBmBm\nmJJmJB\nmFncJc\nNmnnBm\nmBmNFm\nJcmBnNFm\n"}
      - {stdin: "6 6\nalllTT\nlTlTPl\nllTlll\nlllnsP\nTlllll\nPllTll\nlllTlTTlll\n"}
      - {stdin: "6 6\nIIIaII\naIIIII\nIIIaGG\nIIIIIa\nIaIIII\nIIIIaI\nIaIIIIIGIII\n"}
      - {stdin: "6 6\nIixOyD\niiiUDI\niDyUUD\nIUUOOI\nDiIUDO\nDHxfyi\niOiyDUIiHxf\n"}
      - {stdin: "6 6\nUbUKLe\nLLLZKL\nLLKKLL\nULKbUb\nKZeKBU\nLebZeb\nbLLZKLUBUbeb\n"}
      - {stdin: "6 6\nsWWWRk\nWWWkRW\nWWWWRR\nkWWWYk\nkRkRWR\nRRkRkW\nWkRRRWWWWRWk\n"}
      - {stdin: "6 6\nLLLCCC\nLLLLLL\nLLLLLE\nLLLLCC\nCLLCEL\nELLLLL\nLLLLLLLCELLCC\n"}
      - {stdin: "6 6\nVVVVVV\nVVEVVV\nVVVVVV\nVVVVVV\nVVEVVV\nEPVVEV\nVVVEVVVVEPVVV\n"}
      - {stdin: "6 6\nxhsagQ\nMGMLKp\nbpDpbb\npDppsx\nLGMLLD\nxgpapD\nDxbpQgashGMLK\n"}
      - {stdin: "6 6\nHyiiKU\niyKKJO\nOBKKbi\nysypGp\nUiOByH\nKppUFK\npOBUFKHyGpibJO\n"}
      - {stdin: "6 6\nPPPPIw\nPPPPPP\nPPPPPP\nIPPPIP\nIPPIwP\nwPwIPP\nPPPPPPPIwPPIIP\n"}
      - {stdin: "6 6\nAAAAaa\nAaaAaa\naaAAAA\naaAaAA\naAaaAa\nAaAaaa\naAAAAAAaaaaaaaA\n"}
      - {stdin: "6 6\naEEggg\ngggggg\niggggg\nEEgggg\ngiEgiE\ngggggi\ngggggggEiggEEgg\n"}
      - {generate: found 4 4 12 2}
      - {generate: missing 4 4 10 2}
      - {generate: found 5 5 15 3}
      - {generate: missing 5 5 9 2}
      # For each shape, words with one trace among many dead ends, and one that needs a cell twice.
      - {stdin: "2 3\nFFi\nFFc\nFFciFF\n"}
      - {stdin: "2 3\nsuu\nsss\nssussu\n"}
      - {stdin: "2 3\nfxx\nfxx\nxxxfx\n"}
      - {stdin: "2 4\nkkSG\nkkkk\nkkkkGSkk\n"}
      - {stdin: "2 4\nfRRR\nffRf\nRRRfffRf\n"}
      - {stdin: "2 4\nGvvv\nvvvG\nvvGvGv\n"}
      - {stdin: "2 5\nySPSP\nSPyPS\nPSPyPSySPS\n"}
      - {stdin: "2 5\nEppEp\nppppE\nppppEppEp\n"}
      - {stdin: "2 5\nIIIXI\nXIIXX\nIIIIXXIXX\n"}
      - {stdin: "2 6\nTTTNNT\nTNTTTT\nTTNNTTTTTNT\n"}
      - {stdin: "2 6\nUJJUUU\nJJJJJJ\nJJJJUUJJUJ\n"}
      - {stdin: "2 6\ndddddd\nppdddd\ndddddpdpd\n"}
      - {stdin: "3 2\nWW\nWh\nWh\nWWhWWh\n"}
      - {stdin: "3 2\nnn\npp\npn\nnppnpn\n"}
      - {stdin: "3 2\nEE\nSS\nSS\nSSSES\n"}
      - {stdin: "3 3\ngDD\ngDD\nDDg\nDDggDDDDg\n"}
      - {stdin: "3 3\nIGI\nIGG\nGGG\nIGGGGGIIG\n"}
      - {stdin: "3 3\nHHH\nHHZ\nZHZ\nHHHHHZZZ\n"}
      - {stdin: "3 4\nFFFt\nFFFF\nttFs\nFFFFFtFFt\n"}
      - {stdin: "3 4\nJxxx\nxxJx\nJxJx\nJxxJxxxxJxJx\n"}
      - {stdin: "3 4\njYYY\nYYYY\njjjY\nYYYYYYjjjYY\n"}
      - {stdin: "3 5\nwTwTw\nTTTTT\nwTwww\nwTTTwTwTTTwwwTw\n"}
      - {stdin: "3 5\nrrfff\nfrffr\nfrrfr\nrrfffrrfffrff\n"}
      - {stdin: "3 5\nqqqqF\nqqqFq\nFqFqF\nFqFqFqqqqqqqq\n"}
      - {stdin: "3 6\nWWWTTW\nWTWWWW\nWWWWTW\nWTWWTWTWWW\n"}
      - {stdin: "3 6\nJJJJJJ\nJMMJMM\nMJJJJM\nJJJJMMJMJJJJJJ\n"}
      - {stdin: "3 6\ntttttt\ntptttt\ntttttp\ntttptttttttp\n"}
      - {stdin: "4 2\ndd\nEd\nEE\ndd\ndEEdddEd\n"}
      - {stdin: "4 2\njB\njj\njj\nBB\njjjBBjj\n"}
      - {stdin: "4 2\nkk\nkk\nkk\nbb\nkkkbkkk\n"}
      - {stdin: "4 3\nLLL\nLFF\nLLF\nLLL\nLLLLLLFFLFL\n"}
      - {stdin: "4 3\nHHO\nHOH\nOOH\nOOO\nOOOOHOOHOHH\n"}
      - {stdin: "4 3\nmmm\nmmJ\nmmm\nmJm\nmmmJmmmmmJ\n"}
      - {stdin: "4 4\nQQLQ\nLLQL\nLLQL\nLQLQ\nLLQLQLLQLLLQQ\n"}
      - {stdin: "4 4\nACAC\nAAAC\nACAA\nAAAA\nCAAACAAACAAC\n"}
      - {stdin: "4 4\nXHXH\nXXXX\nXXXH\nXXHH\nXXXXXXXXXXHX\n"}
      - {stdin: "4 5\nSAAAA\nAAAAA\nSSSAA\nSAAAA\nSSASAAAAAASAAS\n"}
      - {stdin: "4 5\nwxxff\nfxwff\nfwfwx\nfwxfw\nwfxfwxwffffxwx\n"}
      - {stdin: "4 5\nyyyyf\nfycyy\nyycyy\ncyyyy\nyyyccyyyfyycyy\n"}
      - {stdin: "4 6\nsrrsss\nsrskkr\nkksrks\nkkssss\nsrsskkkkssrr\n"}
      - {stdin: "4 6\nHHhHHH\nhHHhhh\nhhhHhH\nhhHhHH\nhhHHHhhhhH\n"}
      - {stdin: "4 6\njzjjjj\njjjzzz\nzjjjzj\njjjzjj\njzjzjjjjjzzjz\n"}
      - {stdin: "5 2\nxx\nqq\nqq\nqq\nxq\nqqqqqqxxq\n"}
      - {stdin: "5 2\nFB\nBB\nBB\nFB\nFB\nBBBBFFBBF\n"}
      - {stdin: "5 2\nqq\niq\nii\nii\nii\niiiiiqiqi\n"}
      - {stdin: "5 3\nvgg\nggg\nggv\nvgv\nvvg\nvggggggvvvgvggv\n"}
      - {stdin: "5 3\nvvv\nLvL\nLvL\nvvv\nvLL\nLLvvvvLLvvvvLLv\n"}
      - {stdin: "5 3\nRRR\nRPR\nRRR\nRRR\nRPR\nRRRRRRRPRP\n"}
      - {stdin: "5 4\nYYYM\nMYYY\nMMYM\nMMYY\nMYMM\nMMYMMYMYYMMY\n"}
      - {stdin: "5 4\nMMAM\nrAMA\nAArr\nrMMM\nAArA\nAMAAMAMAMMrAr\n"}
      - {stdin: "5 4\nOBBO\nBBBB\nBBBB\nBOBB\nOBOB\nBBBBOBOBBOB\n"}
      - {stdin: "5 5\nTTTrr\nrrrrT\nrTTTr\nrrrrr\nrrrrr\nTrrTrrTTTrTTr\n"}
      - {stdin: "5 5\nlaaaa\naarrl\nraarr\naaaal\narala\naalaaarraaarr\n"}
      - {stdin: "5 5\nUUFFF\nFFFFF\nFFUFU\nUFFFF\nFFFUF\nFFFFFUUUFFFFFF\n"}
      - {stdin: "5 6\nDDBUBB\nBBBBBU\nDDUBBU\nUBBBBB\nBUBUBB\nDBBBUBBUBBBUBUD\n"}
      - {stdin: "5 6\nXXOoOo\nooOooo\noooooo\noooooo\nOOooOO\noooOOooooOoXooo\n"}
      - {stdin: "6 2\noo\noo\noe\nyo\noe\noo\noooeoeoooyoo\n"}
      - {stdin: "6 2\nkk\nkk\nkN\nkv\nkk\nkN\nkkkkkkNvkkkN\n"}
      - {stdin: "6 2\njS\nSj\njS\nSj\njS\njS\nSjSjSSSj\n"}
      - {stdin: "6 3\nttt\nttt\nttt\nttt\ntwt\nttw\nttttwtttttwt\n"}
      - {stdin: "6 3\nGGA\nGAA\nAGA\nAGA\nGAA\nGGG\nAAAAGGAGAAGGGGA\n"}
      - {stdin: "6 3\nxTx\nxTx\nxxx\nxxx\nxxx\nxxx\nxxTxxxxxxxxTxxx\n"}
      - {stdin: "6 4\nHooo\nHooH\nHBoo\noHHH\nooBB\noHHo\nBHHoooHoHHHo\n"}
      - {stdin: "6 4\nssGs\nsGsG\nGGGs\nsJss\nsssG\nGsGs\nGsGssGsssssJ\n"}
      - {stdin: "6 4\nnenn\nnenn\nnnnn\neenn\nnnnn\nnene\nnnnnnneneeen\n"}
      - {stdin: "6 5\nHJHXH\nHHXHH\nHHJHH\nHXXJH\nJHHJJ\nHHJXH\nJHHXHHHHHXHJ\n"}
      - {stdin: "6 5\npqbbb\nbqbbp\nqpqqq\nqpbbq\nbbqbb\nbqqqb\nbbbppqbbbbqqbqb\n"}
      - {stdin: "6 5\nJJJJJ\nJJJJJ\nPJPJP\nPPJJJ\nJJPJP\nJPJJJ\nJJJJPJJJJPJPJP\n"}
      - {stdin: "6 6\nzzhzzz\nhhzzzz\nzzzhzz\nzzzhzz\nzzzzzz\nzzzzzz\nzzzzhhzhhzzz\n"}
