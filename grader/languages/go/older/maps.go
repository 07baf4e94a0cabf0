package maps

func Copy[M ~map[K]V, K comparable, V any](to, from M) {
	for key, value := range from {
		to[key] = value
	}
}

func Clone[M ~map[K]V, K comparable, V any](m M) (clone M) {
	if m != nil {
		clone = make(M, len(m))
		Copy(clone, m)
	}
	return clone
}

func Equal[M ~map[K]V, K, V comparable](a, b M) bool {
	for key, value := range a {
		if other, found := b[key]; !found || other != value {
			return false
		}
	}
	return len(a) == len(b)
}
