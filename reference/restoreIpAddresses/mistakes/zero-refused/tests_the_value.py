def restoreIpAddresses(s):
    found = []
    def cut(rest, parts):
        if len(parts) == 4:
            if not rest:
                found.append(".".join(parts))
            return
        for length in range(1, min(3, len(rest)) + 1):
            part = rest[:length]
            if 0 < int(part) <= 255 and str(int(part)) == part:
                cut(rest[length:], parts + [part])
    cut(s, [])
    return found
