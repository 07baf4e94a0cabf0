def restoreIpAddresses(s):
    found = []
    def cut(rest, parts):
        if len(parts) == 4:
            found.append(".".join(parts))
            return
        for length in range(1, min(3, len(rest)) + 1):
            part = rest[:length]
            if int(part) <= 255 and str(int(part)) == part:
                cut(rest[length:], parts + [part])
    cut(s, [])
    return sorted(set(found))
