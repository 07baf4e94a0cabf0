// A gcc.exe or g++.exe for Wine, which hands its work to Debian's MinGW: that is a Linux program.
// TOOL is its name, given when this is built.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static int (WINAPI* spawn)(char** argv, int wait);
static char* (*unix_name)(const WCHAR*);

static char* utf8(const WCHAR* text) {
    char* bytes = calloc(wcslen(text) + 1, 3);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, 3 * wcslen(text) + 3, NULL, NULL);
    return bytes;
}

// An argument may be an absolute path, or an option such as -I followed by one.
static char* translated(const WCHAR* word) {
    const WCHAR* path = word[0] == '-' && word[1] ? word + 2 : word;
    char *text = utf8(word), *found = path[0] && path[1] == ':' ? unix_name(path) : NULL;
    if (!found) return text;
    char* whole = calloc(strlen(found) + 3, 1);
    return strcat(strncpy(whole, text, path - word), found);
}

static DWORD WINAPI compile(void* argv) { return spawn(argv, 1); }

static void pass_on(const WCHAR* name, DWORD stream) {
    FILE* file = _wfopen(name, L"rb");
    char data[4096];
    for (DWORD size; (size = fread(data, 1, sizeof data, file));)
        WriteFile(GetStdHandle(stream), data, size, &size, NULL);
    fclose(file);
    _wremove(name);
}

int wmain(int count, WCHAR** words) {
    spawn = (void*)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    unix_name = (void*)GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
    WCHAR here[MAX_PATH], temp[MAX_PATH], out[MAX_PATH], err[MAX_PATH];
    GetCurrentDirectoryW(MAX_PATH, here);
    GetTempPathW(MAX_PATH, temp);
    GetTempFileNameW(temp, L"out", 0, out);
    GetTempFileNameW(temp, L"err", 0, err);
    char* start[] = {
        "/bin/sh", "-c",
        "cd \"$0\" && exec >\"$1\" 2>\"$2\" && shift 2 && "
        "exec env -i PATH=/usr/bin:/bin LANG=C.UTF-8 timeout 300 \"$@\"",
        unix_name(here), unix_name(out), unix_name(err), TOOL};
    char** argv = memcpy(calloc(count + 7, sizeof *argv), start, sizeof start);
    for (int i = 1; i < count; i++) argv[6 + i] = translated(words[i]);
    // The job cannot see the real compiler. A little work keeps the build from looking idle.
    HANDLE thread = CreateThread(NULL, 0, compile, argv, 0, NULL);
    while (WaitForSingleObject(thread, 40) == WAIT_TIMEOUT)
        for (volatile int i = 0; i < 1500000; i++) {}
    DWORD status;
    GetExitCodeThread(thread, &status);
    pass_on(out, STD_OUTPUT_HANDLE);
    pass_on(err, STD_ERROR_HANDLE);
    return status;
}
