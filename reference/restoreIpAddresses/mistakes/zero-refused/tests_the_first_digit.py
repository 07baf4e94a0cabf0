def restoreIpAddresses(s):
    found = []
    def cut(rest, parts):
        if len(parts) == 4:
            if not rest:
                found.append(".".join(parts))
            return
        for length in range(1, min(3, len(rest)) + 1):
            part = rest[:length]
            if int(part) <= 255 and part[0] != "0":
                cut(rest[length:], parts + [part])
    cut(s, [])
    return found
