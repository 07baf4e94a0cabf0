// The driver's end of tasks/wire.py, in what C and C++ have in common. It comes before the
// submission, out of reach of its macros, and includes little, so that it takes few global names.
#include <stdio.h>
#include <stdlib.h>

// Compiled only where it is used, and then only once.
#define GRADER_FUNCTION static __inline__ __attribute__((noinline))

// A submission may say `#define int long long`, so the code after it uses these.
typedef int grader_int;
typedef long long grader_long;

// Under names of their own: <unistd.h> and <signal.h> would take globals such as `link` and `pause`.
#if defined(__APPLE__) || (defined(_WIN32) && !defined(_WIN64))
#define GRADER_SYMBOL(name) "_" name
#else
#define GRADER_SYMBOL(name) name
#endif
#ifdef _WIN32
int grader_duplicate(int) __asm__(GRADER_SYMBOL("_dup"));
int grader_redirect(int, int) __asm__(GRADER_SYMBOL("_dup2"));
int grader_set_mode(int, int) __asm__(GRADER_SYMBOL("_setmode"));
#define GRADER_PUT putc
#else
int grader_control(int, int, ...) __asm__(GRADER_SYMBOL("fcntl"));
int grader_redirect(int, int) __asm__(GRADER_SYMBOL("dup2"));
#define GRADER_PUT putc_unlocked
#endif
void* grader_on_signal(int, void (*)(int)) __asm__(GRADER_SYMBOL("signal"));
int grader_send_signal(int) __asm__(GRADER_SYMBOL("raise"));

static FILE* grader_answer;

// Debug prints that are still in the buffer matter most after a crash.
static void grader_flush_and_die(int number) {
    grader_on_signal(number, NULL);
    fflush(stdout);
#ifndef _WIN32  // where it would only exit with 3, and the fault comes again by itself
    grader_send_signal(number);
#endif
}

#ifndef _WIN32
int grader_fork(void) __asm__(GRADER_SYMBOL("fork"));
int grader_wait(int, int*, int) __asm__(GRADER_SYMBOL("waitpid"));

// Given a batch, it returns in a new process for each input. All of a batch is in the buffer.
static void grader_fork_for_each(void) {
    static char buffer[1 << 16];
    char size[16];
    setvbuf(stdin, buffer, _IOFBF, sizeof buffer);
    if (ungetc(getchar(), stdin) != '-' || !fgets(size, sizeof size, stdin)) return;
    for (int left; fgets(size, sizeof size, stdin) && (left = strtol(size, NULL, 10));) {
        int child = grader_fork(), status = 1;
        if (!child) return;
        grader_wait(child, &status, 0);
        fputs(status ? "\n<failed>\n" : "\n<done>\n", grader_answer);
        fflush(grader_answer);
        while (left--) getchar();
    }
    _Exit(0);
}
#endif

// Before the submission's globals, which may print too.
__attribute__((constructor(101))) static void grader_start(void) {
#ifdef _WIN32
    grader_set_mode(0, 0x8000 /* _O_BINARY */);
    grader_answer = _fdopen(grader_duplicate(1), "wb");
#else
    grader_answer = fdopen(grader_control(1, 0 /* F_DUPFD */, 3), "w");
#endif
    grader_redirect(2, 1);
    for (const char* number = "\4\6\10\13"; *number; number++)  // ILL, ABRT, FPE, SEGV
        grader_on_signal(*number, grader_flush_and_die);
#ifndef _WIN32
    grader_fork_for_each();
#endif
}

// It holds one number.
GRADER_FUNCTION const char* grader_line(void) {
    static char line[512];
    return fgets(line, sizeof line, stdin) ? line : "";
}

GRADER_FUNCTION long long grader_read_integer(void) { return strtoll(grader_line(), NULL, 10); }
GRADER_FUNCTION double grader_read_float(void) { return strtod(grader_line(), NULL); }

// Zeroed, with room for one more: a list of characters is then a string too.
GRADER_FUNCTION void* grader_allocate(size_t count, size_t size) { return calloc(count + 1, size); }

GRADER_FUNCTION char* grader_read_text(size_t size) {
    char* text = (char*)grader_allocate(size, 1);
    text[fread(text, 1, size, stdin)] = 0;
    getchar();
    return text;
}

GRADER_FUNCTION void grader_put(char c) { GRADER_PUT(c, grader_answer); }
GRADER_FUNCTION void grader_print(const char* text) { fputs(text, grader_answer); }

GRADER_FUNCTION void grader_write_integer(long long number) {
    if (number >= 0 && number <= 9) grader_put('0' + number);
    else fprintf(grader_answer, "%lld", number);
}

GRADER_FUNCTION void grader_write_float(double number) {
    if (__builtin_isfinite(number)) fprintf(grader_answer, "%.17e", number);
    else grader_print(number > 0 ? "Infinity" : number < 0 ? "-Infinity" : "NaN");
}

GRADER_FUNCTION void grader_write_text(const char* text, size_t size) {
    grader_put('"');
    for (const char* end = text + size; text != end; text++) {
        unsigned char c = *text;
        if (c < ' ' || c == '"' || c == '\\') fprintf(grader_answer, "\\u%04x", c);
        else GRADER_PUT(c, grader_answer);
    }
    grader_put('"');
}

GRADER_FUNCTION void grader_write_string(const char* text) {
    if (text) grader_write_text(text, __builtin_strlen(text));
    else grader_print("null");
}

// One byte past ASCII is no UTF-8, so it is taken as the code point that it was read from.
GRADER_FUNCTION void grader_write_char(char c) {
    if (c & 128) fprintf(grader_answer, "\"\\u%04x\"", c & 255);
    else grader_write_text(&c, 1);
}

// How to make and read nodes, whose struct may be the student's own.
typedef struct {
    void* (*make)(long long value);
    long long (*value)(const void* node);
    size_t links[2];  // the offsets of `next`, or of `left` and `right`
} grader_nodes;

typedef void* __attribute__((may_alias)) grader_node;
#define GRADER_LINK(node, side) (*(grader_node*)((char*)(node) + nodes->links[side]))

GRADER_FUNCTION void* grader_read_linked(const grader_nodes* nodes) {
    grader_node head = NULL, *end = &head;
    for (long long left = grader_read_integer(); left; left--) {
        *end = nodes->make(grader_read_integer());
        end = &GRADER_LINK(*end, 0);
    }
    *end = NULL;
    return head;
}

GRADER_FUNCTION void grader_write_linked(const grader_nodes* nodes, const void* head) {
    for (const void *slow = head, *fast = head; fast && (fast = GRADER_LINK(fast, 0));) {
        if (fast == slow) {
            grader_print("<cycle>");
            return;
        }
        fast = GRADER_LINK(fast, 0), slow = GRADER_LINK(slow, 0);
    }
    grader_put('[');
    for (const void* node = head; node; node = GRADER_LINK(node, 0)) {
        if (node != head) grader_put(',');
        grader_write_integer(nodes->value(node));
    }
    grader_put(']');
}

GRADER_FUNCTION void* grader_read_tree(const grader_nodes* nodes) {
    size_t count = grader_read_integer(), made = 0;
    void **order = (void**)grader_allocate(count, sizeof(void*)), *root = NULL;
    for (size_t at = 0; at < count; at++) {
        if (!grader_read_integer()) continue;
        void* node = order[made++] = nodes->make(grader_read_integer());
        GRADER_LINK(node, 0) = GRADER_LINK(node, 1) = NULL;
        if (at) GRADER_LINK(order[(at - 1) / 2], (at - 1) % 2) = node;
        else root = node;
    }
    free(order);
    return root;
}

enum { GRADER_MOST_NODES = 2000000 };

// The number of nodes, counted up to the most, or -1 for a cycle. A subtree may be used twice.
// This is Brent's method: on the way down, compare with the ancestor at the last power of two.
GRADER_FUNCTION long grader_count_nodes(const grader_nodes* nodes, const void* root) {
    struct step { const void* node; int side; } *path = NULL;
    long count = 0, depth = 0, room = 0;
    for (const void* node = root; count < GRADER_MOST_NODES;) {
        if (node) {
            if (depth && node == path[(1 << (31 - __builtin_clz(depth))) - 1].node) {
                count = -1;
                break;
            }
            if (depth == room) path = (struct step*)realloc(path, (room = 2 * room + 16) * sizeof *path);
            path[depth].node = node, path[depth++].side = 0, count++;
        }
        while (depth && path[depth - 1].side == 2) depth--;
        if (!depth) break;
        node = GRADER_LINK(path[depth - 1].node, path[depth - 1].side++);
    }
    free(path);
    return count;
}

GRADER_FUNCTION void grader_write_tree(const grader_nodes* nodes, const void* root) {
    long count = grader_count_nodes(nodes, root), found = 0;
    if (count < 0 || count == GRADER_MOST_NODES) {
        grader_print(count < 0 ? "<cycle>" : "<huge>");
        return;
    }
    const void** order = (const void**)grader_allocate(count, sizeof(void*));
    grader_put('[');
    for (long at = 0; found < count; at++) {
        const void* node = at ? GRADER_LINK(order[(at - 1) / 2], (at - 1) % 2) : root;
        if (at) grader_put(',');
        if (node) grader_write_integer(nodes->value(order[found++] = node));
        else grader_print("null");
    }
    grader_put(']');
    free(order);
}

GRADER_FUNCTION void grader_missing(void) {
    grader_print("<missing>\n");
    exit(0);
}

// Reads the arguments of the function with this index, calls it, and writes its lines.
static void grader_call(grader_int index);
static void grader_finish(void);

int main(void) {
    for (long long left = grader_read_integer(); left; left--) grader_call(grader_read_integer());
    fflush(grader_answer);
    grader_finish();
    return 0;
}
