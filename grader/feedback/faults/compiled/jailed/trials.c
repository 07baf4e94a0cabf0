// Runs many trials of one C or C++ program, each in a forked copy. trials.py has the protocol.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ENDED, CRASHED, ENDLESS, DEEP };
enum { MOST = 1 << 16, MOST_OUTPUT = 8192, MOST_STACK = 32 << 20 };

char grader_on[MOST];
static char changed[MOST];
static struct shared { int ending, reached[MOST]; }* shared;
static int steps, limit, is_watched;
static char* stack_start;

static void stop(int ending) {
    shared->ending = ending;
    _exit(1);
}

int grader_at(int slot) __asm__("grader_at");  // one name, whether it is built as C or as C++
int grader_at(int slot) {
    if (++steps > limit) stop(ENDLESS);
    if (is_watched) shared->reached[slot] = steps;
    // A thread's stack is elsewhere, and so much further off.
    if ((size_t)(stack_start - (char*)__builtin_frame_address(0)) / MOST_STACK == 1) stop(DEEP);
    return changed[slot];
}

// Before every other constructor. It returns only in a child, which goes on to `main`.
__attribute__((constructor(100))) static void run_trials(void) {
    FILE *plan = fopen("plan", "r"), *results = fdopen(dup(1), "w");
    int out = open("output", O_RDWR | O_CREAT | O_APPEND, 0600), input, slots, count, switches[64];
    static char output[MOST_OUTPUT + 1];
    shared = (struct shared*)mmap(0, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    stack_start = (char*)__builtin_frame_address(0);
    dup2(out, 1);
    dup2(open("/dev/null", O_WRONLY), 2);
    for (; fscanf(plan, "%d%d%d%d", &input, &limit, &slots, &count) == 4; fflush(results)) {
        for (int i = 0; i < 2 * count; i++) fscanf(plan, "%d", &switches[i]);
        for (int i = 0; i < slots; i++) shared->reached[i] = 0;
        shared->ending = CRASHED;
        ftruncate(out, 0);
        sprintf(output, "input%d", input);
        pid_t child = fork();
        if (child == 0) {
            // For a loop in the library, which counts no steps.
            struct itimerval timer = {{0, 0}, {limit / 2000000, 100000}};
            setitimer(ITIMER_PROF, &timer, 0);
            close(fileno(plan));  // or `exit` would move the parent's position in it
            close(fileno(results));
            close(0);
            open(output, O_RDONLY);
            if (limit > 1000000) dup2(2, 1);
            for (int i = 0; i < count; i++) changed[switches[2 * i]] = grader_on[switches[2 * i + 1]] = 1;
            is_watched = slots;
            return;
        }
        int status = 1;
        waitpid(child, &status, 0);
        int size = status ? 0 : pread(out, output, sizeof output, 0);
        fprintf(results, "%d %d", status ? shared->ending : ENDED, size);
        for (int i = 0; i < slots; i++) fprintf(results, " %d", shared->reached[i]);
        fputc('\n', results);
        fwrite(output, 1, size, results);
    }
    _exit(0);
}
