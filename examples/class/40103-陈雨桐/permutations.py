# 交换法：把每个数依次换到第 k 位
def perm(a, k):
    if k == len(a):
        print(" ".join(a))
    for i in range(k, len(a)):
        a[k], a[i] = a[i], a[k]
        perm(a, k + 1)
        a[k], a[i] = a[i], a[k]


perm([str(x + 1) for x in range(int(input()))], 0)
