// Calls a submission's functions. tasks/wire.py describes what it reads and writes.
package grader

import (
	"bufio"
	"io"
	"os"
	"reflect"
	"strconv"
	"strings"
	"unsafe"
)

const maxNodes, maxDepth = 4000000, 64

var in = bufio.NewReaderSize(os.Stdin, 1<<16)

// This package starts first, so not even a print in the submission's initialisers reaches the result.
var out = func() *bufio.Writer {
	result := *os.Stdout
	*os.Stdout = *os.Stderr
	return bufio.NewWriterSize(&result, 1<<16)
}()

// A type as the problem declares it.
type declared struct {
	kind  string
	parts []declared
}

func (d declared) part(at int) declared {
	if d.kind == "tuple" || d.kind == "dict" {
		if at < len(d.parts) {
			return d.parts[at]
		}
	} else if len(d.parts) > 0 {
		return d.parts[0]
	}
	return declared{}
}

// The words of `describe` in languages/reflection.py.
type wordList []string

func (w *wordList) word() string {
	word := (*w)[0]
	*w = (*w)[1:]
	return word
}

func (w *wordList) number() int {
	number, _ := strconv.Atoi(w.word())
	return number
}

func (w *wordList) declared() declared {
	d := declared{kind: w.word()}
	for left := w.number(); left > 0; left-- {
		d.parts = append(d.parts, w.declared())
	}
	return d
}

type function struct {
	target  reflect.Value
	first   int // 1 where the first parameter is a receiver
	changes int
	keeps   []int
	args    []declared
	answer  declared
}

// `target` is nil for a function that the submission lacks.
func Declare(target interface{}, first int, description string) function {
	words := wordList(strings.Fields(description))
	f := function{target: reflect.ValueOf(target), first: first, changes: words.number()}
	for left := words.number(); left > 0; left-- {
		f.keeps = append(f.keeps, words.number())
	}
	f.args, f.answer = words.declared().parts, words.declared()
	return f
}

func (f function) fits() bool {
	t := f.target.Type()
	fits := t.NumIn() == f.first+len(f.args)
	for at, arg := range f.args {
		fits = fits && holds(arg, t.In(f.first+at))
	}
	return fits
}

// Serve makes the calls on stdin. Given none, it says whether each function takes the declared types.
func Serve(isClass bool, functions ...function) {
	calls := readInt()
	if calls >= 0 {
		serve(calls, isClass, functions)
		return
	}
	batch := in
	for size := readInt(); size > 0; size = readInt() {
		input := make([]byte, size)
		io.ReadFull(batch, input)
		in = bufio.NewReader(strings.NewReader(string(input)))
		serve(readInt(), isClass, functions)
		out.WriteString("\n<done>\n")
		out.Flush()
		in = batch
	}
}

func serve(calls int, isClass bool, functions []function) {
	for _, f := range functions {
		if calls == 0 && f.target.IsValid() && !f.fits() {
			out.WriteString("misfit\n")
		} else if calls == 0 {
			out.WriteString("fits\n")
		}
	}
	var object reflect.Value
	for ; calls > 0; calls-- {
		index := readInt()
		f := functions[index]
		if !f.target.IsValid() {
			out.WriteString("<missing>\n")
			break
		}
		t, call := f.target.Type(), f.target.Call
		if t.IsVariadic() {
			call = f.target.CallSlice
		}
		args := make([]reflect.Value, t.NumIn())
		for at := range args {
			args[at] = reflect.New(t.In(at)).Elem()
			if at >= f.first {
				read(f.args[at-f.first], args[at])
			} else if isClass {
				args[at] = object
			} else {
				args[at] = reflect.New(t.In(at).Elem())
			}
		}
		results := call(args)
		if isClass && index == 0 {
			if object = results[0]; object.Kind() != reflect.Ptr {
				object = reflect.New(object.Type())
				object.Elem().Set(results[0])
			}
			results = nil
		}
		if f.changes >= 0 {
			results = args[f.first+f.changes:][:1]
		}
		if len(results) == 0 {
			out.WriteString("null")
		} else if len(results) == 1 {
			write(f.answer, results[0], 0, false)
		} else {
			writeItems(f.answer, len(results), func(at int) reflect.Value { return results[at] }, 0, false)
		}
		out.WriteByte('\n')
		for _, kept := range f.keeps {
			write(f.args[kept], args[f.first+kept], 0, false)
			out.WriteByte('\n')
		}
	}
	out.Flush()
}

func isInteger(t reflect.Type) bool {
	return reflect.Int <= t.Kind() && t.Kind() <= reflect.Uint64
}

func isFloat(t reflect.Type) bool {
	return t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64
}

func isBig(t reflect.Type) bool {
	return t.Kind() == reflect.Ptr && t.Elem().PkgPath() == "math/big"
}

func isCharacter(t reflect.Type) bool {
	return t.Kind() == reflect.Uint8 || t.Kind() == reflect.Int32
}

// The places of a node's value and then its links, whatever the struct calls them.
func nodeFields(t reflect.Type) []int {
	if t.Kind() != reflect.Ptr || t.Elem().Kind() != reflect.Struct {
		return nil
	}
	fields, named := []int{-1}, map[string]int{}
	for at := 0; at < t.Elem().NumField(); at++ {
		field := t.Elem().Field(at)
		name := strings.ToLower(field.Name)
		if field.Type == t {
			fields, named[name] = append(fields, at), at+1
		} else if isInteger(field.Type) && (fields[0] < 0 || name == "val") {
			fields[0] = at
		}
	}
	if fields[0] < 0 {
		return nil
	} else if named["left"] > 0 && named["right"] > 0 {
		return []int{fields[0], named["left"] - 1, named["right"] - 1}
	} else if named["next"] > 0 {
		return []int{fields[0], named["next"] - 1}
	}
	return fields
}

// A field that may be set even if its name is in lower case.
func settable(owner reflect.Value, at int) reflect.Value {
	field := owner.Field(at)
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}

// The type that a value has inside an interface{}.
func natural(d declared) reflect.Type {
	usual := map[string]interface{}{"int": 0, "long": int64(0), "float": 0.0, "bool": false, "char": byte(0), "str": ""}
	switch d.kind {
	case "list", "tuple...":
		return reflect.SliceOf(natural(d.parts[0]))
	case "set":
		return reflect.MapOf(natural(d.parts[0]), reflect.TypeOf(true))
	case "dict":
		return reflect.MapOf(natural(d.parts[0]), natural(d.parts[1]))
	case "tuple":
		return reflect.ArrayOf(len(d.parts), natural(declared{}))
	}
	if value, known := usual[d.kind]; known {
		return reflect.TypeOf(value)
	}
	return reflect.TypeOf(usual).Elem()
}

// Whether a parameter of this type can hold every value of the declared one.
func holds(d declared, t reflect.Type) bool {
	kind := t.Kind()
	switch {
	case d.kind == "TreeNode":
		return len(nodeFields(t)) == 3
	case d.kind == "ListNode":
		return len(nodeFields(t)) == 2
	case d.kind == "bigint":
		return isBig(t)
	case d.kind == "union":
		for _, part := range d.parts {
			if !holds(part, t) {
				return false
			}
		}
		return true
	case kind == reflect.Interface:
		return t.NumMethod() == 0 && (len(d.parts) == 0 || holds(d, natural(d)))
	case d.kind == "None":
		return kind == reflect.Ptr || kind == reflect.Slice || kind == reflect.Map
	case kind == reflect.Ptr:
		return holds(d, t.Elem())
	case d.kind == "int" || d.kind == "long":
		return (isInteger(t) || isFloat(t)) && t.Size() >= 4
	case d.kind == "float":
		return isFloat(t)
	case d.kind == "bool":
		return kind == reflect.Bool
	case d.kind == "char":
		return isCharacter(t) || kind == reflect.String
	case d.kind == "str":
		return kind == reflect.String || kind == reflect.Slice && isCharacter(t.Elem())
	case kind == reflect.String:
		return d.kind == "list" && d.parts[0].kind == "char"
	case d.kind == "dict":
		return kind == reflect.Map && holds(d.parts[0], t.Key()) && holds(d.parts[1], t.Elem())
	case kind == reflect.Map:
		return d.kind == "set" && holds(d.parts[0], t.Key()) && (t.Elem().Kind() == reflect.Bool || t.Elem().Size() == 0)
	}
	isStruct := d.kind == "tuple" && kind == reflect.Struct && t.NumField() == len(d.parts)
	fits := isStruct || kind == reflect.Slice || d.kind == "tuple" && kind == reflect.Array && t.Len() == len(d.parts)
	for at, part := range d.parts {
		fits = fits && (isStruct && holds(part, t.Field(at).Type) || !isStruct && holds(part, t.Elem()))
	}
	return fits
}

func readLine() string {
	line, _ := in.ReadString('\n')
	return strings.TrimSpace(line)
}

func readInt() int {
	value, sign := 0, 1
	for next, err := in.ReadByte(); err == nil && next != '\n'; next, err = in.ReadByte() {
		if next == '-' {
			sign = -1
		} else {
			value = 10*value + int(next-'0')
		}
	}
	return sign * value
}

// Sets `v` to the next value.
func read(d declared, v reflect.Value) {
	t := v.Type()
	kind := t.Kind()
	fresh := func(d declared, t reflect.Type) reflect.Value {
		v := reflect.New(t).Elem()
		read(d, v)
		return v
	}
	switch {
	case kind == reflect.Int:
		if d.kind == "union" {
			readInt()
		}
		v.SetInt(int64(readInt()))
	case d.kind == "None":
	case d.kind == "union":
		read(d.parts[readInt()], v)
	case d.kind == "TreeNode" || d.kind == "ListNode":
		readNodes(v)
	case d.kind == "bigint":
		v.Set(reflect.New(t.Elem()))
		v.Interface().(interface{ UnmarshalText([]byte) error }).UnmarshalText([]byte(readLine()))
	case kind == reflect.Interface:
		v.Set(fresh(d, natural(d)))
	case kind == reflect.Ptr:
		v.Set(fresh(d, t.Elem()).Addr())
	case d.kind == "bool":
		v.SetBool(readInt() == 1)
	case d.kind == "float":
		number, _ := strconv.ParseFloat(readLine(), 64)
		v.SetFloat(number)
	case d.kind == "str":
		text := make([]byte, readInt()+1)
		io.ReadFull(in, text)
		v.Set(reflect.ValueOf(string(text[:len(text)-1])).Convert(t))
	case len(d.parts) == 0:
		v.Set(reflect.ValueOf(readInt()).Convert(t))
	case kind == reflect.String:
		text := make([]rune, readInt())
		for at := range text {
			text[at] = rune(readInt())
		}
		v.SetString(string(text))
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for left := readInt(); left > 0; left-- {
			key, value := fresh(d.parts[0], t.Key()), reflect.New(t.Elem()).Elem()
			if d.kind == "dict" {
				read(d.parts[1], value)
			} else if value.Kind() == reflect.Bool {
				value.SetBool(true)
			}
			v.SetMapIndex(key, value)
		}
	case kind == reflect.Struct:
		for at, part := range d.parts {
			read(part, settable(v, at))
		}
	default:
		count := len(d.parts)
		if d.kind != "tuple" {
			count = readInt()
		}
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(t, count, count))
		}
		for at := 0; at < count; at++ {
			read(d.part(at), v.Index(at))
		}
	}
}

// A linked list is read as a tree whose nodes have one link and no gaps.
func readNodes(v reflect.Value) {
	fields := nodeFields(v.Type())
	links := len(fields) - 1
	var nodes []reflect.Value
	for at, count := 0, readInt(); at < count; at++ {
		if links == 2 && readInt() == 0 {
			continue
		}
		node, place := reflect.New(v.Type().Elem()), v
		read(declared{kind: "int"}, settable(node.Elem(), fields[0]))
		if at > 0 {
			place = settable(nodes[(at-1)/links].Elem(), fields[1+(at-1)%links])
		}
		place.Set(node)
		nodes = append(nodes, node)
	}
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
var digits [24]byte

func writeText(text string) {
	out.WriteByte('"')
	escapes.WriteString(out, text)
	out.WriteByte('"')
}

// The declared type tells a character from a number, a set from a map, and no list from an empty one.
func write(d declared, v reflect.Value, depth int, inKey bool) {
	t := v.Type()
	kind := t.Kind()
	isNil := reflect.Interface <= kind && kind <= reflect.Slice && v.IsNil()
	if d.kind == "union" {
		parts := d.parts
		d = declared{}
		for _, part := range parts {
			isNone := part.kind == "None"
			if isNone && isNil || !isNone && d.kind == "" && holds(part, t) {
				d = part
			}
		}
		if kind == reflect.Interface && !isNil {
			d = declared{"union", parts}
		}
	}
	switch {
	case isInteger(t):
		var number int64
		if kind <= reflect.Int64 {
			number = v.Int()
		} else {
			number = int64(v.Uint())
		}
		if d.kind == "char" && isCharacter(t) {
			writeText(string(rune(number)))
		} else if kind <= reflect.Int64 {
			out.Write(strconv.AppendInt(digits[:0], number, 10))
		} else {
			out.Write(strconv.AppendUint(digits[:0], v.Uint(), 10))
		}
	case isFloat(t):
		text := strconv.FormatFloat(v.Float(), 'e', -1, t.Bits())
		out.WriteString(strings.TrimPrefix(strings.Replace(text, "Inf", "Infinity", 1), "+"))
	case kind == reflect.Bool:
		out.WriteString(strconv.FormatBool(v.Bool()))
	case kind == reflect.String:
		writeText(v.String())
	case isNil && (d.kind == "None" || kind == reflect.Ptr || kind == reflect.Interface):
		out.WriteString("null")
	case depth > maxDepth:
		out.WriteString("<cycle>")
	case isBig(t) && v.CanInterface():
		out.WriteString(v.Interface().(interface{ String() string }).String())
	case len(nodeFields(t)) > 1:
		writeNodes(v)
	case kind == reflect.Ptr || kind == reflect.Interface:
		write(d, v.Elem(), depth+1, inKey)
	case d.kind == "str" && kind == reflect.Slice && isCharacter(t.Elem()):
		writeText(v.Convert(reflect.TypeOf("")).String())
	case kind == reflect.Slice || kind == reflect.Array:
		writeItems(d, v.Len(), v.Index, depth, inKey)
	case kind == reflect.Struct && d.kind == "tuple":
		writeItems(d, v.NumField(), v.Field, depth, inKey)
	case kind == reflect.Map && d.kind == "set":
		var members []reflect.Value
		for entry := v.MapRange(); entry.Next(); {
			if entry.Value().Kind() != reflect.Bool || entry.Value().Bool() {
				members = append(members, entry.Key())
			}
		}
		writeItems(d, len(members), func(at int) reflect.Value { return members[at] }, depth, inKey)
	case kind == reflect.Map:
		out.WriteByte('{')
		for entry, separator := v.MapRange(), ""; entry.Next(); separator = "," {
			out.WriteString(separator)
			write(d.part(0), entry.Key(), depth+1, true)
			out.WriteByte(':')
			write(d.part(1), entry.Value(), depth+1, false)
		}
		out.WriteByte('}')
	default:
		out.WriteString("<object>")
	}
}

// In a map's key a list is written as a tuple, since a list cannot be a key when it is read.
func writeItems(d declared, count int, item func(int) reflect.Value, depth int, inKey bool) {
	brackets := "[]"
	if inKey {
		brackets = "()"
	}
	out.WriteByte(brackets[0])
	for at := 0; at < count; at++ {
		write(d.part(at), item(at), depth+1, inKey)
		if inKey || at < count-1 {
			out.WriteByte(',')
		}
	}
	out.WriteByte(brackets[1])
}

func writeNodes(root reflect.Value) {
	fields := nodeFields(root.Type())
	size := countNodes(root, fields[1:])
	if size < 0 {
		out.WriteString("<cycle>")
		return
	} else if size > maxNodes {
		out.WriteString("<huge>")
		return
	}
	for queue, separator := []reflect.Value{root}, "["; size > 0; queue, separator = queue[1:], "," {
		out.WriteString(separator)
		if queue[0].IsNil() {
			out.WriteString("null")
			continue
		}
		size--
		write(declared{}, queue[0].Elem().Field(fields[0]), 0, false)
		for _, link := range fields[1:] {
			queue = append(queue, queue[0].Elem().Field(link))
		}
	}
	out.WriteByte(']')
}

// How many nodes would be written, or -1 for a cycle. A subtree may be shared without one.
func countNodes(root reflect.Value, links []int) int {
	sizes := map[uintptr]int{root.Pointer(): 0} // 0 while the node is on the path
descend:
	for path := []reflect.Value{root}; len(path) > 0; {
		node, size := path[len(path)-1], 1
		for _, link := range links {
			if child := node.Elem().Field(link); !child.IsNil() {
				known, seen := sizes[child.Pointer()]
				if !seen {
					sizes[child.Pointer()], path = 0, append(path, child)
					continue descend
				} else if known == 0 {
					return -1
				} else if size += known; size > maxNodes {
					return size
				}
			}
		}
		sizes[node.Pointer()], path = size, path[:len(path)-1]
	}
	return sizes[root.Pointer()]
}
