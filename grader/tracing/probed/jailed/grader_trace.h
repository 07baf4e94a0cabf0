// The runtime for C and C++. It includes nothing, so that a submission gains no name but ours.
#ifndef GTRACE_TRACE_H
#define GTRACE_TRACE_H
#pragma GCC system_header  // and these, for a Makefile that makes warnings errors:
#pragma GCC diagnostic ignored "-Wmisleading-indentation"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wunused-value"
#pragma GCC optimize("O0")
#define GTRACE_QUOTE(text) #text
#define GTRACE_SYMBOL(prefix, name) __asm__(GTRACE_QUOTE(prefix) name)
#ifdef _WIN32
int gtrace_write(int, const void *, int) GTRACE_SYMBOL(__USER_LABEL_PREFIX__, "_write");
int gtrace_create(const char *, int, ...) GTRACE_SYMBOL(__USER_LABEL_PREFIX__, "_open");
#define gtrace_pwrite(file, text, size, at) gtrace_write(file, text, size)
#define GTRACE_OPEN(name) gtrace_create(name, 0x8101, 0600)
#define GTRACE_SHARED __attribute__((selectany))
#else
long gtrace_pwrite(int, const void *, long, long) GTRACE_SYMBOL(__USER_LABEL_PREFIX__, "pwrite");
int gtrace_openat(int, const char *, int, ...) GTRACE_SYMBOL(__USER_LABEL_PREFIX__, "openat");
#ifdef __APPLE__  // each system has its own numbers for AT_FDCWD and O_WRONLY | O_CREAT
#define GTRACE_OPEN(name) gtrace_openat(-2, name, 0x201, 0644)
#else
#define GTRACE_OPEN(name) gtrace_openat(-100, name, 0101, 0644)
#endif
#define GTRACE_SHARED __attribute__((weak))
#endif
struct gtrace_block { const char *start, *end; long depth; };
GTRACE_SHARED struct gtrace_trace {
    long total, helpers, recorded, lines, events, depth, hidden, late, written, size, parts, out, blocks;
    struct gtrace_block known[1024];
    char text[1 << 18];
} gtrace_t = {0};
#define GTRACE_PUT(...) (gtrace_t.size += gtrace_t.size < 260000 ? __builtin_snprintf(gtrace_t.text + gtrace_t.size, 400, __VA_ARGS__) : 0)
static int gtrace_open(const char *name) { return GTRACE_OPEN(name); }
static int gtrace_begin(long site) { GTRACE_PUT("%ld %ld %ld", site, gtrace_t.total, gtrace_t.helpers); return 1; }
static void gtrace_next(void) { GTRACE_PUT("\t"); gtrace_t.parts = 300; }
static void gtrace_end(void) {
    if (!gtrace_t.out) gtrace_t.out = gtrace_open("grader_trace.jsonl");
    GTRACE_PUT("\n");
    gtrace_t.written += gtrace_pwrite(gtrace_t.out, gtrace_t.text, gtrace_t.size, gtrace_t.written);
    gtrace_t.size = 0;
}
__attribute__((destructor)) static void gtrace_ended(void) { gtrace_begin(ENDED); gtrace_end(); }
static void gtrace_count(void) {
    if (++gtrace_t.events > MAX_EVENTS || gtrace_t.hidden > MAX_DEPTH) gtrace_begin(STOPPED), gtrace_end(), __builtin__Exit(0);
}
static int gtrace_enter(long site, int is_helper) {
    struct gtrace_trace *t = &gtrace_t;
    int is_spared = is_helper && !t->hidden && t->recorded > MAX_CALLS / 4;
    gtrace_count(), t->total++, t->depth++, t->helpers += is_spared;
    if (is_spared || t->hidden || t->late || t->recorded >= MAX_CALLS || t->written > MAX_BYTES) return !++t->hidden;
    t->late = t->recorded++ >= MAX_CALLS - MAX_CALLS / 4;
    return gtrace_begin(site);
}
static int gtrace_line(long site, int is_kept) {
    gtrace_count();
    if (gtrace_t.hidden || gtrace_t.written > MAX_BYTES) return 0;
    if (gtrace_t.lines++ < MAX_LINES && gtrace_t.written < MAX_BYTES / 3) return gtrace_begin(site);
    if (gtrace_t.lines < MAX_EVENTS) gtrace_t.lines = MAX_EVENTS, gtrace_begin(CUT), gtrace_end();
    return is_kept && gtrace_begin(site);
}
static int gtrace_result(long site) { return !gtrace_t.hidden && gtrace_begin(site); }
static void gtrace_leave(char *frame) {
    if (gtrace_result(LEFT)) gtrace_t.late = 0, gtrace_end(); else gtrace_t.hidden--;
    gtrace_t.depth--;
    for (long at = gtrace_t.blocks; at--;)
        if (gtrace_t.known[at].depth > gtrace_t.depth) gtrace_t.known[at] = gtrace_t.known[--gtrace_t.blocks];
}

// A pointer is followed as far as the array or allocation that it is known to point into.
static long gtrace_room(const void *pointer) {
    const char *p = (const char *)pointer;
    for (long at = gtrace_t.blocks; at--;)
        if (gtrace_t.known[at].start <= p && p < gtrace_t.known[at].end) return gtrace_t.known[at].end - p;
    return 0;
}
static void *gtrace_know(const void *p, long size, long depth) {
    struct gtrace_block block = {(const char *)p, (const char *)p + size, depth};
    if (p && gtrace_t.blocks < 1024 && !gtrace_room(p)) gtrace_t.known[gtrace_t.blocks++] = block;
    return (void *)p;
}
static void *gtrace_forget(void *p) {
    for (long at = gtrace_t.blocks; at--;) if (gtrace_t.known[at].start == p) gtrace_t.known[at] = gtrace_t.known[--gtrace_t.blocks];
    return p;
}
static void *gtrace_malloc(long size) { return gtrace_know(__builtin_malloc(size), size, 0); }
static void *gtrace_calloc(long n, long size) { return gtrace_know(__builtin_calloc(n, size), n * size, 0); }
static void *gtrace_realloc(void *p, long size) { return gtrace_know(__builtin_realloc(gtrace_forget(p), size), size, 0); }
static void gtrace_free(void *p) { __builtin_free(gtrace_forget(p)); }
static int gtrace_readable(const void *p, long size) {  // the kernel refuses what would crash us
    static int probe;
    return size > 0 && gtrace_pwrite(probe ? probe : (probe = gtrace_open("grader_probe")), p, size, 0) == size;
}
static void gtrace_string(const char *p, long size) {
    long at = 0;
    for (GTRACE_PUT("\""); at < size && at < 100 && p[at]; at++)
        GTRACE_PUT((unsigned char)p[at] < 32 || p[at] == '"' || p[at] == '\\' ? "\\u%04x" : "%c", p[at]);
    GTRACE_PUT(at == 100 && at < size ? "…\"" : "\"");
}
// `type` has a kind and a size for the value, then for its items, and so on.
static void gtrace_show(const char *p, const long *type) {
    long kind = type[0], size = type[1], count, shown, is_known = 1;
    gtrace_t.parts--;
    if (kind == 'b') GTRACE_PUT(*p ? "true" : "false");
    else if (kind == 'c' && *p >= 32) gtrace_string(p, 1);
    else if (kind == 'u') GTRACE_PUT("%lu", size == 4 ? *(unsigned *)p : *(unsigned long *)p);
    else if (kind == 'i' || kind == 'c') GTRACE_PUT("%ld", size == 1 ? *p : size == 2 ? *(short *)p : size == 4 ? *(int *)p : *(long *)p);
    else if (kind == 'f') GTRACE_PUT("%.15g", size == 4 ? *(float *)p : size == 8 ? *(double *)p : (double)*(long double *)p);
    else if (kind == 'p' && !(p = *(char **)p)) GTRACE_PUT("null");
    else if (kind == '?' || !type[2] || !type[3]) GTRACE_PUT("{\"text\":\"%s\"}", kind == 'p' ? "<pointer>" : "{…}");
    else {
        if (kind == 'a') gtrace_know(p, size, gtrace_t.depth);
        else if (!(size = gtrace_room(p))) is_known = 0, size = type[3];
        while (!is_known && type[2] == 'c' && size <= 100 && gtrace_readable(p, size + 1) && p[size - 1]) size++;
        if (kind == 'p' && !gtrace_readable(p, size < 4096 ? size : 4096)) return (void)GTRACE_PUT("{\"text\":\"<invalid pointer>\"}");
        if (type[2] == 'c') return gtrace_string(p, size);
        count = size / type[3];
        for (size = size < 4096 ? size : 4096; count > 12 && size > 1 && !p[size - 1];) size--;  // room to spare
        for (shown = 0, GTRACE_PUT("["); shown < count && (count <= 12 || shown * type[3] < size) && gtrace_t.parts > 0; shown++)
            GTRACE_PUT("%s", shown ? "," : ""), gtrace_show(p + shown * type[3], type + 2);
        GTRACE_PUT(shown == count && is_known ? "]" : shown ? ",{\"text\":\"…\"}]" : "{\"text\":\"…\"}]");
    }
}
#define GTRACE_NODE(p, value) if (p && gtrace_readable(p, sizeof *p)) { GTRACE_PUT("{\"node\":"); value; GTRACE_PUT("}"); } else GTRACE_PUT(p ? "{\"text\":\"<invalid pointer>\"}" : "null");

#ifndef __cplusplus
#define GTRACE_TYPE(x) _Generic((x), _Bool: 'b', char: 'c', unsigned: 'u', unsigned long: 'u', unsigned long long: 'u', \
    default: __builtin_classify_type(x) == 5 ? __builtin_types_compatible_p(__typeof__(x), __typeof__((0, x))) ? 'p' : 'a' \
    : __builtin_classify_type(x) == 8 ? 'f' : __builtin_classify_type(x) == 1 ? 'i' : '?'), sizeof(x)
#else
void *gtrace_thrown() GTRACE_SYMBOL(__USER_LABEL_PREFIX__, "__cxa_current_exception_type");
char *gtrace_demangle(const char *, char *, void *, int *) GTRACE_SYMBOL(__USER_LABEL_PREFIX__, "__cxa_demangle");
static void gtrace_raised() {
    const char *name = gtrace_demangle(((char **)gtrace_thrown())[1], 0, 0, 0);
    if (gtrace_result(RAISED)) gtrace_next(), gtrace_string(name ? name : "exception", 100), gtrace_end();
}
template <int N> struct GtraceRank : GtraceRank<N - 1> {};  // the highest overload that fits is taken
template <> struct GtraceRank<0> {};
template <class T> void gtrace_value(const T &x) { gtrace_t.parts--, gtrace_as(x, GtraceRank<9>()); }
template <class T> struct GtraceType { static void fill(long *t) { t[0] = '?', t[1] = sizeof(T); } };
template <class T> struct GtraceType<const T> : GtraceType<T> {};
template <class T> struct GtraceType<T *> { static void fill(long *t) { t[0] = 'p', t[1] = sizeof(T *), GtraceType<T>::fill(t + 2); } };
template <class T, unsigned long N> struct GtraceType<T[N]> { static void fill(long *t) { t[0] = 'a', t[1] = sizeof(T[N]), GtraceType<T>::fill(t + 2); } };
template <class T, unsigned long N> struct GtraceType<const T[N]> : GtraceType<T[N]> {};
#define GTRACE_IS(T, kind) template <> struct GtraceType<T> { static void fill(long *t) { t[0] = kind, t[1] = sizeof(T); } };
GTRACE_IS(bool, 'b') GTRACE_IS(char, 'c') GTRACE_IS(short, 'i') GTRACE_IS(int, 'i') GTRACE_IS(long, 'i') GTRACE_IS(long long, 'i')
GTRACE_IS(unsigned, 'u') GTRACE_IS(unsigned long, 'u') GTRACE_IS(unsigned long long, 'u') GTRACE_IS(float, 'f') GTRACE_IS(double, 'f')
GTRACE_IS(long double, 'f') GTRACE_IS(unsigned char, 'i') template <> struct GtraceType<void> { static void fill(long *) {} };
template <class T> void gtrace_items(const T &x) {
    long shown = 0;
    GTRACE_PUT("[");
    for (const auto &item : x) {
        GTRACE_PUT("%s", shown++ ? "," : "");
        if (gtrace_t.parts <= 0) return (void)GTRACE_PUT("{\"text\":\"…\"}]");
        gtrace_value(item);
    }
    GTRACE_PUT("]");
}
#define GTRACE_AS(rank, ...) template <class T> auto gtrace_as(const T &x, GtraceRank<rank>) -> decltype((void)(__VA_ARGS__))
GTRACE_AS(0, 0) { long type[20] = {}; GtraceType<T>::fill(type), gtrace_show((const char *)&x, type); }
GTRACE_AS(1, x->val, (const void *)x) { GTRACE_NODE(x, gtrace_value(x->val)) }
GTRACE_AS(2, x.first, x.second) { GTRACE_PUT("{\"tuple\":["), gtrace_value(x.first), GTRACE_PUT(","), gtrace_value(x.second), GTRACE_PUT("]}"); }
GTRACE_AS(3, x.get_allocator(), x.begin()) { gtrace_items(x); }
GTRACE_AS(4, ((T *)0)->fill(x[0]), x.max_size()) { gtrace_items(x); }
template <class T, long N> auto gtrace_as(const T (&x)[N], GtraceRank<5>) -> decltype((void)x->get_allocator()) { gtrace_items(x); }
GTRACE_AS(6, x.get_allocator(), (typename T::key_type *)0) { GTRACE_PUT("{\"set\":"), gtrace_items(x), GTRACE_PUT("}"); }
GTRACE_AS(7, (const char *)x.c_str(), x.get_allocator()) { gtrace_string(x.c_str(), x.size()); }
#endif
#endif
