// Usage: native BEHAVIOR [AMOUNT]. Every behavior is bounded, in case a guard fails.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static long amount;
static char table[400 << 20];

static void touch(volatile char *memory, long mib) {
    for (long at = 0; at < mib << 20; at += 4096) memory[at] = 1;
}

static int descend(long kib) {
    volatile char frame[1024];
    frame[0] = 1;
    return kib ? descend(kib - 1) + frame[0] : 0;
}

static void *descend_in_thread(void *) {
    descend(amount << 10);
    return nullptr;
}

static void *spin(void *) {
    timespec used;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < amount);
    return nullptr;
}

static void *hold(void *) {
    usleep(50000);
    touch((char *)malloc(amount << 20), amount);
    sleep(20);
    exit(0);
}

static void in_threads(int count, void *(*work)(void *)) {
    pthread_t threads[8];
    for (int i = 0; i < count; i++)
        if (pthread_create(&threads[i], nullptr, work, nullptr)) exit(9);
    for (int i = 0; i < count; i++) pthread_join(threads[i], nullptr);
}

int main(int argc, char **argv) {
    auto is = [&](const char *name) { return !strcmp(argv[1], name); };
    amount = argc > 2 ? atol(argv[2]) : 0;
    if (is("allocate")) touch((char *)malloc(amount << 20), amount);
    if (is("gradually"))
        for (long i = 0; i < amount; i++) touch((char *)malloc(1 << 20), 1);
    if (is("static")) touch(table, amount);
    if (is("recurse")) descend(amount << 10);
    if (is("recurse-in-thread")) in_threads(1, descend_in_thread);
    if (is("spin")) spin(nullptr);
    if (is("spin-in-threads")) in_threads(8, spin);
    if (is("outlive-main-thread")) {
        pthread_t thread;
        pthread_create(&thread, nullptr, hold, nullptr);
        pthread_exit(nullptr);
    }
    if (is("abort")) abort();
    if (is("crash")) *(volatile int *)amount = 1;
    if (is("pause")) printf("%d ", system("pause") != -1);
    if (is("flood"))
        for (long i = 0; i < amount << 10; i++) printf("%1023s\n", "");
#ifdef __x86_64__
    if (is("foreign-call")) asm volatile("int $0x80" : : "a"(20) : "memory");  // getpid on i386
#endif
    puts("done");
}
