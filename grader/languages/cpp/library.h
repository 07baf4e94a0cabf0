// What LeetCode lets a function use without an include. It also stands in for <bits/stdc++.h>.
#if __has_include(<bits/c++config.h>)
#include <bits/stdc++.h>
#elif !defined(GRADER_LIBRARY)
#define GRADER_LIBRARY
#include <algorithm>
#include <any>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <exception>
#include <forward_list>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <regex>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <variant>
#include <vector>
#if __cplusplus > 201703L
#include <bit>
#include <numbers>
#include <ranges>
#include <span>
#endif
namespace std {  // GCC's own, which contest code uses
inline int __gcd(int a, int b) { return b ? __gcd(b, a % b) : a; }
inline long __gcd(long a, long b) { return b ? __gcd(b, a % b) : a; }
inline long long __gcd(long long a, long long b) { return b ? __gcd(b, a % b) : a; }
constexpr int __lg(unsigned long long n) { return 63 - __builtin_clzll(n); }
}
#endif
