// Wine 8 lacks this DLL, from which Rust's and Go's libraries take one function.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE* data, SIZE_T size) {
    return RtlGenRandom(data, size);
}
