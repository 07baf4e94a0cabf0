package slices

import (
	"cmp"
	"sort"
)

func Clone[S ~[]E, E any](s S) S                 { return append(s[:0:0], s...) }
func Delete[S ~[]E, E any](s S, i, j int) S      { return append(s[:i], s[j:]...) }
func Insert[S ~[]E, E any](s S, i int, v ...E) S { return Replace(s, i, i, v...) }
func Replace[S ~[]E, E any](s S, i, j int, v ...E) S {
	return append(s[:i], append(Clone(v), s[j:]...)...)
}
func Contains[E comparable](s []E, v E) bool         { return Index(s, v) >= 0 }
func ContainsFunc[E any](s []E, f func(E) bool) bool { return IndexFunc(s, f) >= 0 }
func Index[E comparable](s []E, v E) int             { return IndexFunc(s, func(e E) bool { return e == v }) }
func Max[E cmp.Ordered](s []E) E                     { return MaxFunc(s, cmp.Compare[E]) }
func Min[E cmp.Ordered](s []E) E                     { return MinFunc(s, cmp.Compare[E]) }
func MinFunc[E any](s []E, f func(a, b E) int) E {
	return MaxFunc(s, func(a, b E) int { return f(b, a) })
}
func Sort[E cmp.Ordered](s []E) { sort.Slice(s, func(i, j int) bool { return s[i] < s[j] }) }
func IsSorted[E cmp.Ordered](s []E) bool {
	return sort.SliceIsSorted(s, func(i, j int) bool { return s[i] < s[j] })
}
func SortFunc[E any](s []E, f func(a, b E) int) {
	sort.Slice(s, func(i, j int) bool { return f(s[i], s[j]) < 0 })
}
func SortStableFunc[E any](s []E, f func(a, b E) int) {
	sort.SliceStable(s, func(i, j int) bool { return f(s[i], s[j]) < 0 })
}
func BinarySearch[E cmp.Ordered](s []E, v E) (int, bool) {
	return BinarySearchFunc(s, v, cmp.Compare[E])
}

func BinarySearchFunc[E, T any](s []E, v T, f func(E, T) int) (int, bool) {
	at := sort.Search(len(s), func(i int) bool { return f(s[i], v) >= 0 })
	return at, at < len(s) && f(s[at], v) == 0
}

func IndexFunc[E any](s []E, f func(E) bool) int {
	for at, e := range s {
		if f(e) {
			return at
		}
	}
	return -1
}

func MaxFunc[E any](s []E, f func(a, b E) int) E {
	best := s[0]
	for _, e := range s[1:] {
		if f(e, best) > 0 {
			best = e
		}
	}
	return best
}

func Reverse[E any](s []E) {
	for i, j := 0, len(s)-1; i < j; i, j = i+1, j-1 {
		s[i], s[j] = s[j], s[i]
	}
}

func Equal[E comparable](a, b []E) bool {
	equal := len(a) == len(b)
	for at := 0; equal && at < len(a); at++ {
		equal = a[at] == b[at]
	}
	return equal
}

func Compare[E cmp.Ordered](a, b []E) int {
	for at := 0; at < len(a) && at < len(b); at++ {
		if a[at] != b[at] {
			return cmp.Compare(a[at], b[at])
		}
	}
	return cmp.Compare(len(a), len(b))
}

func Compact[S ~[]E, E comparable](s S) S {
	kept := s[:0]
	for at, e := range s {
		if at == 0 || e != kept[len(kept)-1] {
			kept = append(kept, e)
		}
	}
	return kept
}

func DeleteFunc[S ~[]E, E any](s S, f func(E) bool) S {
	kept := s[:0]
	for _, e := range s {
		if !f(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

func Concat[S ~[]E, E any](parts ...S) (all S) {
	for _, part := range parts {
		all = append(all, part...)
	}
	return all
}

func Repeat[S ~[]E, E any](s S, count int) (all S) {
	for ; count > 0; count-- {
		all = append(all, s...)
	}
	return all
}
