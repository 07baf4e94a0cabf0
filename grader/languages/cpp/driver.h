// Reads values into the student's own C++ types, and writes what they return. Like c/wire.h it
// includes little: a map, an optional and the like are known by their members.
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "grader_wire.h"

namespace grader {

#ifdef __cpp_explicit_this_parameter
#define RECURSIVE_LAMBDA
#define THIS_LAMBDA this
#else
template <class Lambda> struct Recursive {
    mutable Lambda lambda;
    template <class... A> decltype(auto) operator()(A&&... args) const {
        return lambda(*this, std::forward<A>(args)...);
    }
};
struct MakeRecursive {
    template <class Lambda> Recursive<Lambda> operator+(Lambda lambda) { return {lambda}; }
};
#define RECURSIVE_LAMBDA ::grader::MakeRecursive() +
#define THIS_LAMBDA
#endif

// Shapes: the types that the problem declares.
struct Int; struct Long; struct Float; struct Bool; struct Char; struct Str; struct None;
struct Tree; struct Linked; struct Unknown;
template <class Item> struct List {};
template <class Item> struct Set {};
template <class Key, class Value> struct Dict {};
template <class... Parts> struct Tuple {};
template <class... Parts> struct Union {};

template <class... T> struct Types {};
template <class R, class... T> Types<T...> parameters(R (*)(T...));
template <class R, class C, class... T> Types<T...> parameters(R (C::*)(T...));
template <class R, class C, class... T> Types<T...> parameters(R (C::*)(T...) const);

template <int N, class... T> struct Nth { using type = Unknown; };
template <int N, class T, class... Rest> struct Nth<N, T, Rest...> : Nth<N - 1, Rest...> {};
template <class T, class... Rest> struct Nth<0, T, Rest...> { using type = T; };

template <class A, class B> constexpr bool same = std::is_same_v<A, B>;
template <class T, template <class...> class Of> constexpr bool is = false;
template <template <class...> class Of, class... T> constexpr bool is<Of<T...>, Of> = true;

#define GRADER_TRAIT(name, ...)                                   \
    template <class T, class = void> constexpr bool name = false; \
    template <class T> constexpr bool name<T, std::void_t<__VA_ARGS__>> = true;
#define GRADER_MEMBER(member) decltype(std::declval<T&>().member)
GRADER_TRAIT(is_container, GRADER_MEMBER(begin()), typename T::value_type)
GRADER_TRAIT(is_keyed, typename T::key_type)
GRADER_TRAIT(is_map, typename T::mapped_type)
GRADER_TRAIT(is_tuple, decltype(std::tuple_size<T>::value))
GRADER_TRAIT(is_optional, GRADER_MEMBER(has_value()), typename T::value_type)
GRADER_TRAIT(is_variant, GRADER_MEMBER(valueless_by_exception()))
GRADER_TRAIT(is_tree, decltype(T()->left->right))
GRADER_TRAIT(is_linked, decltype(T()->next->next))
GRADER_TRAIT(has_val, GRADER_MEMBER(val))
GRADER_TRAIT(has_value, GRADER_MEMBER(value))
GRADER_TRAIT(has_data, GRADER_MEMBER(data))
template <class T> constexpr bool is_c_string = same<T, char*> || same<T, const char*>;
template <class T> constexpr bool is_text = same<T, std::string> || same<T, std::string_view>;
template <class T> constexpr bool is_nothing = std::is_empty_v<T> || std::is_null_pointer_v<T>;

// The Nth part of a shape or a variant. Every part of a list is its item.
template <int N, class S> struct PartOf { using type = Unknown; };
template <int N, template <class...> class Of, class... P> struct PartOf<N, Of<P...>> : Nth<N, P...> {};
template <int N, class Item> struct PartOf<N, List<Item>> { using type = Item; };
template <int N, class Item> struct PartOf<N, Set<Item>> { using type = Item; };
template <int N> struct PartOf<N, Str> { using type = Char; };
template <int N, class S> using Part = typename PartOf<N, S>::type;
template <class S> constexpr int part_count = 0;
template <template <class...> class Of, class... P> constexpr int part_count<Of<P...>> = sizeof...(P);

using std::get;

template <class Node> auto& value_of(Node& node) {
    if constexpr (has_val<Node>) return node.val;
    else if constexpr (has_value<Node>) return node.value;
    else if constexpr (has_data<Node>) return node.data;
    else return node.key;
}

template <class S, class Node> const grader_nodes* nodes() {
    static grader_nodes kind = {
        [](long long value) -> void* {
            Node* node;
            if constexpr (std::is_constructible_v<Node, int>) node = new Node(int(value));
            else if constexpr (std::is_default_constructible_v<Node>) node = new Node();
            else if constexpr (same<S, Tree>) node = new Node(int(value), nullptr, nullptr);
            else node = new Node(int(value), nullptr);
            value_of(*node) = value;
            return node;
        },
        [](const void* node) -> long long { return value_of(*static_cast<const Node*>(node)); }};
    if constexpr (same<S, Tree>) {
        kind.links[0] = __builtin_offsetof(Node, left), kind.links[1] = __builtin_offsetof(Node, right);
    } else kind.links[0] = __builtin_offsetof(Node, next);
    return &kind;
}
template <class T> using NodeOf = std::remove_cv_t<std::remove_pointer_t<T>>;

template <class S, class T, bool exact = false> constexpr bool fits();

// The first alternative of a variant that fits, or -1. An exact fit comes first.
template <class S, class T, int N = 0, bool exact = true> constexpr int alternative() {
    if constexpr (N < part_count<T>) {
        if constexpr (fits<S, Part<N, T>, exact>()) return N;
        else return alternative<S, T, N + 1, exact>();
    } else if constexpr (exact) return alternative<S, T, 0, false>();
    else return -1;
}

template <class S, class T, bool exact, std::size_t... N> constexpr bool parts_fit(std::index_sequence<N...>) {
    if constexpr (is<S, Union>) return (fits<Part<N, S>, T>() && ...);
    else if constexpr (is_container<T>) return (fits<Part<N, S>, typename T::value_type, exact>() && ...);
    else return (fits<Part<N, S>, std::tuple_element_t<N, T>, exact>() && ...);
}

// Whether a T can hold the shape S. Unless `exact`, any number will do for another, a string for a
// list of characters, and a pair for a list.
template <class S, class T, bool exact> constexpr bool fits() {
    using Parts = std::make_index_sequence<part_count<S>>;
    if constexpr (is<S, Union>) return parts_fit<S, T, exact>(Parts());
    else if constexpr (std::is_arithmetic_v<T>) {
        if (same<S, Char> || same<T, char>) return same<S, Char> && same<T, char>;
        if (!exact) return same<S, Int> || same<S, Long> || same<S, Float> || same<S, Bool>;
        if (same<T, bool>) return same<S, Bool>;
        if (std::is_floating_point_v<T>) return same<S, Float>;
        return same<S, Int> || (same<S, Long> && sizeof(T) >= 8);
    } else if constexpr (is_text<T> || is_c_string<T>) return same<S, Str> || (!exact && same<S, List<Char>>);
    else if constexpr (std::is_pointer_v<T>) return (same<S, Tree> && is_tree<T>) || (same<S, Linked> && is_linked<T>);
    else if constexpr (is_optional<T>) return same<S, None> || fits<S, typename T::value_type, exact>();
    else if constexpr (is_variant<T>) return alternative<S, T>() >= 0;
    else if constexpr (same<S, None>) return is_nothing<T>;
    else if constexpr (is<S, Dict>) {
        if constexpr (is_map<T>) return fits<Part<0, S>, typename T::key_type>() && fits<Part<1, S>, typename T::mapped_type>();
        else return false;
    } else if constexpr (is_container<T>) {
        if constexpr (is_map<T> || (is_keyed<T> && !is<S, Set>)) return false;
        else if constexpr (is<S, Tuple>) return !exact && parts_fit<S, T, exact>(Parts());
        else if constexpr (is<S, List> || is<S, Set> || (same<S, Str> && !exact)) {
            return fits<Part<0, S>, typename T::value_type, exact>() && (!exact || is_keyed<T> == is<S, Set>);
        } else return false;
    } else if constexpr (is_tuple<T>) {
        constexpr int size = std::tuple_size<T>::value;
        if constexpr ((is<S, Tuple> && part_count<S> == size) || (is<S, List> && !exact)) {
            return parts_fit<S, T, exact>(std::make_index_sequence<size>());
        } else return false;
    } else return false;
}

template <class S, class T> T read();

template <class S, class T, int N = 0> T read_union(long long index) {
    if constexpr (N + 1 < part_count<S>) {
        if (index != N) return read_union<S, T, N + 1>(index);
    }
    return read<Part<N, S>, T>();
}

// Braces evaluate from left to right.
template <class S, class T, std::size_t... N> T read_parts(std::index_sequence<N...>) {
    if constexpr (is_container<T>) return T{read<Part<N, S>, typename T::value_type>()...};
    else if constexpr (is<S, Tuple>) return T{read<Part<N, S>, std::tuple_element_t<N, T>>()...};
    else {  // a list, which may be longer or shorter than the pair that takes it
        using Item = Part<0, S>;
        long long left = grader_read_integer();
        T parts{(left-- > 0 ? read<Item, std::tuple_element_t<N, T>>() : std::tuple_element_t<N, T>())...};
        while (left-- > 0) read<Item, std::tuple_element_t<0, T>>();
        return parts;
    }
}

template <class S, class T> T read() {
    if constexpr (is<S, Union>) return read_union<S, T>(grader_read_integer());
    else if constexpr (std::is_floating_point_v<T>) return grader_read_float();
    else if constexpr (std::is_arithmetic_v<T>) return grader_read_integer();
    else if constexpr (is_variant<T>) {
        constexpr int at = alternative<S, T>();
        return T(std::in_place_index<at>, read<S, Part<at, T>>());
    } else if constexpr (same<S, None>) return T();
    else if constexpr (is_optional<T>) return T(read<S, typename T::value_type>());
    else if constexpr (same<S, Tree>) return static_cast<T>(grader_read_tree(nodes<S, NodeOf<T>>()));
    else if constexpr (same<S, Linked>) return static_cast<T>(grader_read_linked(nodes<S, NodeOf<T>>()));
    else if constexpr (is_c_string<T>) return (new std::string(read<S, std::string>()))->data();
    else if constexpr (same<T, std::string_view>) return *new std::string(read<S, std::string>());
    else if constexpr (same<S, Str> && is_container<T> && !is_tuple<T>) {
        std::size_t size = grader_read_integer();
        char* bytes = grader_read_text(size);
        T text(bytes, bytes + size);
        free(bytes);
        return text;
    } else if constexpr (same<S, Str>) {  // into an array
        std::string text = read<S, std::string>();
        T letters{};
        text.copy(letters.data(), letters.size());
        return letters;
    } else if constexpr (is<S, Tuple>) return read_parts<S, T>(std::make_index_sequence<part_count<S>>());
    else if constexpr (!is_container<T>) return read_parts<S, T>(std::make_index_sequence<std::tuple_size<T>::value>());
    else {
        long long left = grader_read_integer();
        using Item = typename T::value_type;
        if constexpr (is_keyed<T>) {
            T items;
            while (left--) {
                auto key = read<Part<0, S>, typename T::key_type>();
                if constexpr (is_map<T>) items.emplace(std::move(key), read<Part<1, S>, typename T::mapped_type>());
                else items.insert(std::move(key));
            }
            return items;
        } else if constexpr (is_tuple<T>) {  // an array, whose size is fixed
            T items{};
            for (long long at = 0; at < left; at++) {
                Item item = read<Part<0, S>, Item>();
                if (at < items.size()) items[at] = item;
            }
            return items;
        } else {
            T items = [&] {
                if constexpr (is_text<T>) return T(left, ' ');
                else return T(left);
            }();
            for (auto&& item : items) item = read<Part<0, S>, Item>();
            return items;
        }
    }
}

template <int N, class S, bool changed, class... T> auto argument(Types<T...>) {
    using Parameter = typename Nth<N, T...>::type;
    using Value = std::decay_t<Parameter>;
    static_assert(fits<S, Value>(), "a parameter has another type");
    static_assert(!changed || std::is_pointer_v<Value> || std::is_reference_v<Parameter>,
                  "the parameter that it must change is a copy; add &");
    if constexpr (fits<S, Value>()) return read<S, Value>();
    else return Value();
}

template <int N, class V, class... T> decltype(auto) pass(V& value, Types<T...>) {
    if constexpr (std::is_rvalue_reference_v<typename Nth<N, T...>::type>) return std::move(value);
    else return (value);
}

// Whatever the value is, it is written: the grader says whether it has the right type. The shape
// only settles what has two forms, such as a map, which may be a dict or a list of pairs.
// In a dict's key, a list is written as a tuple.
template <class S, bool key = false, class T> void write(const T& value);

template <class S, bool key, class T, std::size_t... N> void write_parts(const T& value, std::index_sequence<N...>) {
    if constexpr (is_variant<T>) {
        if (value.valueless_by_exception()) grader_print("<object>");
        ((value.index() == N ? write<S, key>(get<N>(value)) : void()), ...);
    } else {
        grader_put(key ? '(' : '[');
        ((N ? grader_put(',') : void(), write<Part<N, S>, key>(get<N>(value))), ...);
        grader_print(!key ? "]" : sizeof...(N) == 1 ? ",)" : ")");
    }
}

template <class S, bool key, class T> void write(const T& value) {
    if constexpr (same<T, bool>) grader_print(value ? "true" : "false");
    else if constexpr (same<T, char>) grader_write_char(value);
    else if constexpr (std::is_integral_v<T>) grader_write_integer(value);
    else if constexpr (std::is_floating_point_v<T>) grader_write_float(value);
    else if constexpr (std::is_null_pointer_v<T>) grader_print("null");
    else if constexpr (is_c_string<std::decay_t<T>>) grader_write_string(value);
    else if constexpr (std::is_convertible_v<T, std::string_view>) {
        std::string_view text = value;
        grader_write_text(text.data(), text.size());
    } else if constexpr (std::is_pointer_v<T>) {
        if constexpr (is_tree<T> && !same<S, Linked>) grader_write_tree(nodes<Tree, NodeOf<T>>(), value);
        else if constexpr (is_linked<T>) grader_write_linked(nodes<Linked, NodeOf<T>>(), value);
        else grader_print("<object>");
    } else if constexpr (is_optional<T>) value ? write<S, key>(*value) : grader_print("null");
    else if constexpr (is_variant<T>) write_parts<S, key>(value, std::make_index_sequence<part_count<T>>());
    else if constexpr (is<S, Union>) write<Unknown, key>(value);
    else if constexpr (is_container<T>) {
        using Item = typename T::value_type;
        constexpr bool dict = is_map<T> && !is<S, List> && !is<S, Set>;
        if constexpr (same<S, Str> && same<Item, char>) write<S>(std::string(value.begin(), value.end()));
        else {
            grader_put(dict ? '{' : key ? '(' : '[');
            bool first = true;
            for (const Item& item : value) {
                if (!first) grader_put(',');
                first = false;
                if constexpr (dict) write<Part<0, S>, true>(item.first), grader_put(':'), write<Part<1, S>>(item.second);
                else write<Part<0, S>, key>(item);
            }
            if (key && !first) grader_put(',');
            grader_put(dict ? '}' : key ? ')' : ']');
        }
    } else if constexpr (is_tuple<T>) write_parts<S, key>(value, std::make_index_sequence<std::tuple_size<T>::value>());
    else grader_print(is_nothing<T> ? "null" : "<object>");
}

template <class S, class T> void write_line(const T& value) { write<S>(value), grader_put('\n'); }

// `(call(), Answer<S>()).finish()` writes the call's value, or null when it is void.
template <class S> struct Answer {
    const char* rest = "null\n";
    void finish() { grader_print(rest); }
    template <class T> friend Answer operator,(const T& value, Answer) { return write<S>(value), Answer{"\n"}; }
};

}  // namespace grader
