// Reads a function's arguments and writes its result. It comes before the submission, out of reach
// of its macros, and includes little, so that it takes few global names.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

void grader_call();

namespace grader {

// Under names of their own: <unistd.h> and <csignal> would take globals such as `link` and `pause`.
#ifdef __APPLE__
#define GRADER_SYMBOL(name) "_" name
#else
#define GRADER_SYMBOL(name) name
#endif
int duplicate(int) __asm__(GRADER_SYMBOL("dup"));
int redirect(int, int) __asm__(GRADER_SYMBOL("dup2"));
void* on_signal(int, void (*)(int)) __asm__(GRADER_SYMBOL("signal"));
int send_signal(int) __asm__(GRADER_SYMBOL("raise"));

inline std::FILE* answer;

// Debug prints that are still in the buffer matter most after a crash.
inline void flush_and_die(int number) {
    on_signal(number, nullptr);
    std::fflush(stdout);
    send_signal(number);
}

// Before the submission's globals, which may print too.
__attribute__((constructor(101))) static void start() {
    answer = fdopen(duplicate(1), "w");
    redirect(2, 1);
    for (int number : {4, 6, 8, 11}) on_signal(number, flush_and_die);  // ILL, ABRT, FPE, SEGV
}

template <class... T> struct Types {};
template <class R, class... T> Types<T...> parameters(R (*)(T...));
template <class R, class C, class... T> Types<T...> parameters(R (C::*)(T...));
template <class R, class C, class... T> Types<T...> parameters(R (C::*)(T...) const);

template <int N, class T, class... Rest> struct Nth : Nth<N - 1, Rest...> {};
template <class T, class... Rest> struct Nth<0, T, Rest...> { using type = T; };

template <class T, class = void> constexpr bool is_list = false;
template <class T> constexpr bool is_list<T, std::void_t<decltype(std::declval<T&>().begin())>> = true;
template <class T, class = void> constexpr bool is_pair = false;
template <class T> constexpr bool is_pair<T, std::void_t<typename T::second_type>> = true;

// A string counts as a list of characters.
template <class T> constexpr bool has_shape(int depth, bool textual) {
    if constexpr (is_list<T>) return has_shape<typename T::value_type>(depth - 1, textual);
    else if constexpr (is_pair<T>) return has_shape<typename T::first_type>(depth - 1, textual);
    else return depth == 0 && std::is_arithmetic_v<T> && std::is_same_v<T, char> == textual;
}

inline char* next_line() {
    static char* line;
    static std::size_t size;
    auto length = ::getline(&line, &size, stdin);
    line[length - 1] = 0;
    return line;
}

template <class T> T read() {
    char* line = next_line();
    if constexpr (std::is_same_v<T, std::string>) return line;
    else if constexpr (std::is_same_v<T, char>) return *line;
    else if constexpr (std::is_floating_point_v<T>) return std::strtod(line, nullptr);
    else if constexpr (std::is_integral_v<T>) return std::atoll(line);
    else if constexpr (is_pair<T>) return T{read<typename T::first_type>(), read<typename T::second_type>()};
    else if constexpr (std::is_same_v<typename T::value_type, char>) {
        return T(line, line + __builtin_strlen(line));
    } else {
        T list{};
        if constexpr (!std::is_aggregate_v<T>) list = T(std::atoll(line));
        for (auto&& item : list) item = read<typename T::value_type>();
        return list;
    }
}

template <int N, int depth, bool textual, class... T> auto argument(Types<T...>) {
    using Value = std::decay_t<typename Nth<N, T...>::type>;
    static_assert(has_shape<Value>(depth, textual), "a parameter has another type");
    if constexpr (!has_shape<Value>(depth, textual)) return Value();
    else if constexpr (std::is_same_v<Value, std::string_view>) return std::string_view(*new std::string(next_line()));
    else return read<Value>();
}

template <int N, class V, class... T> decltype(auto) pass(V& value, Types<T...>) {
    if constexpr (std::is_rvalue_reference_v<typename Nth<N, T...>::type>) return std::move(value);
    else return (value);
}

inline void put(char c) { putc_unlocked(c, answer); }

__attribute__((noinline)) inline void write_integer(long long number) {
    if (number >= 0 && number <= 9) put('0' + number);
    else std::fprintf(answer, "%lld", number);
}

__attribute__((noinline)) inline void write_text(std::string_view text) {
    put('"');
    for (char c : text) {
        if (c == '"' || c == '\\') put('\\');
        put(c);
    }
    put('"');
}

template <class T> void write(const T& value) {
    if constexpr (std::is_same_v<T, bool>) std::fputs(value ? "true" : "false", answer);
    else if constexpr (std::is_same_v<T, char>) write_text({&value, 1});
    else if constexpr (std::is_integral_v<T>) write_integer(value);
    else if constexpr (std::is_floating_point_v<T>) {
        if (__builtin_isfinite(value)) std::fprintf(answer, "%.17e", double(value));
        else std::fputs(value > 0 ? "Infinity" : value < 0 ? "-Infinity" : "NaN", answer);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) write_text(value);
    else if constexpr (is_pair<T>) put('['), write(value.first), put(','), write(value.second), put(']');
    else if constexpr (is_list<T>) {
        put('[');
        bool first = true;
        for (const typename T::value_type& item : value) {
            if (!first) put(',');
            first = false;
            write(item);
        }
        put(']');
    } else std::fputs("{}", answer);
}

// `(call(), Finish()).finish()` writes the call's value, or null when it is void.
struct Finish {
    const char* rest = "null";
    void finish() { std::fputs(rest, answer), std::fflush(answer); }
    template <class T> friend Finish operator,(const T& value, Finish) { return write(value), Finish{""}; }
};

}  // namespace grader

int main() { grader_call(); }
