// This folder gives functions the most used additions of Go 1.21, where the compiler is older.
package grader

import (
	"cmp"
	"reflect"
)

type Ordered = cmp.Ordered

func Clear(items interface{}) {
	v := reflect.ValueOf(items)
	if v.Kind() == reflect.Slice {
		reflect.Copy(v, reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		return
	}
	for _, key := range v.MapKeys() {
		v.SetMapIndex(key, reflect.Value{})
	}
}
