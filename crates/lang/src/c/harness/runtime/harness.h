/* What a probe uses to report a value, as JSON. It includes nothing, so it clashes with nothing. */
#pragma GCC system_header
#ifndef SEEDJUDGE_EXTERN

#ifdef __cplusplus
#define SEEDJUDGE_EXTERN extern "C"
#else
#define SEEDJUDGE_EXTERN extern
#endif

SEEDJUDGE_EXTERN void seedjudge_run(int number);
SEEDJUDGE_EXTERN void seedjudge_test(void (*function)(void), const char *name);
SEEDJUDGE_EXTERN void seedjudge_raw(const char *json);
SEEDJUDGE_EXTERN void seedjudge_bool(int value);
SEEDJUDGE_EXTERN void seedjudge_char(char value);
SEEDJUDGE_EXTERN void seedjudge_signed(long long value);
SEEDJUDGE_EXTERN void seedjudge_unsigned(unsigned long long value);
SEEDJUDGE_EXTERN void seedjudge_real(long double value);
SEEDJUDGE_EXTERN void seedjudge_bytes(const char *text, unsigned long length);
SEEDJUDGE_EXTERN void seedjudge_text(const char *text);
SEEDJUDGE_EXTERN void seedjudge_pointer(const volatile void *pointer);

#ifndef __cplusplus

/* A call that returns nothing reads as a null pointer. */
#define SEEDJUDGE_VALUE(call) \
    __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(call), void), (call, (void *)0), call)

#define SEEDJUDGE_REPORT(call) \
    __extension__ _Generic(SEEDJUDGE_VALUE(call), \
        _Bool: seedjudge_bool, char: seedjudge_char, \
        signed char: seedjudge_signed, short: seedjudge_signed, int: seedjudge_signed, \
        long: seedjudge_signed, long long: seedjudge_signed, \
        unsigned char: seedjudge_unsigned, unsigned short: seedjudge_unsigned, \
        unsigned: seedjudge_unsigned, unsigned long: seedjudge_unsigned, \
        unsigned long long: seedjudge_unsigned, \
        float: seedjudge_real, double: seedjudge_real, long double: seedjudge_real, \
        char *: seedjudge_text, const char *: seedjudge_text, \
        default: seedjudge_pointer)(SEEDJUDGE_VALUE(call))

#else

namespace seedjudge {

/* Of the overloads that apply, the one with the highest rank is chosen. */
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
typedef Rank<11> Best;
template <bool> struct If {};
template <> struct If<true> { typedef void Then; };

inline void put(bool value, Best) { seedjudge_bool(value); }
inline void put(char value, Best) { seedjudge_char(value); }
inline void put(const char *value, Best) { seedjudge_text(value); }
inline void put(char *value, Best) { seedjudge_text(value); }
inline void put(decltype(nullptr), Best) { seedjudge_raw("null"); }
inline void put(float value, Best) { seedjudge_real(value); }
inline void put(double value, Best) { seedjudge_real(value); }
inline void put(long double value, Best) { seedjudge_real(value); }
#define SEEDJUDGE_WHOLE(type) \
    inline void put(signed type value, Best) { seedjudge_signed(value); } \
    inline void put(unsigned type value, Best) { seedjudge_unsigned(value); }
SEEDJUDGE_WHOLE(char) SEEDJUDGE_WHOLE(short) SEEDJUDGE_WHOLE(int)
SEEDJUDGE_WHOLE(long) SEEDJUDGE_WHOLE(long long)

/* An exact match, so that nothing is converted to one of the types above. */
template <class T> void report(const T &value);
template <class T> void items(const char *start, const T &value, const char *end) {
    const char *gap = "";
    seedjudge_raw(start);
    for (const auto &item : value) seedjudge_raw(gap), report(item), gap = ",";
    seedjudge_raw(end);
}

/* With this in sight, `get<0>` is a template's name, and the library's own is found for a tuple. */
template <int> void get();
template <int> struct At {};
template <class T, int N> void fields(const T &, At<N>, At<N>) {}
template <class T, int N, int Count> void fields(const T &value, At<N>, At<Count> count) {
    seedjudge_raw(N ? "," : ""), report(get<N>(value)), fields(value, At<N + 1>(), count);
}
template <class T, int N> void alternative(const T &, At<N>, At<N>) {}
template <class T, int N, int Count> void alternative(const T &value, At<N>, At<Count> count) {
    value.index() == N ? report(get<N>(value)) : alternative(value, At<N + 1>(), count);
}

template <class T> void other(T *value, Rank<11>) { seedjudge_pointer(value); }
template <class T> typename If<__is_enum(T)>::Then other(const T &value, Rank<10>) {
    seedjudge_signed(static_cast<long long>(value));
}
template <class T> auto other(const T &value, Rank<9>) -> decltype(seedjudge_bytes(value.substr(0).data(), 0)) {
    seedjudge_bytes(value.data(), value.size());
}
template <class T> auto other(const T &value, Rank<8>) -> decltype(void(value.has_value()), void(*value)) {
    value.has_value() ? report(*value) : seedjudge_raw("null");
}
template <class T, class = typename T::element_type>
auto other(const T &value, Rank<7>) -> decltype(seedjudge_pointer(value.get())) {
    seedjudge_pointer(value.get());
}
template <class T, class = typename T::mapped_type>
auto other(const T &value, Rank<6>) -> decltype(void(value.at(value.begin()->first))) {
    items("{\"@map\":[", value, "]}");
}
template <class T, class = typename T::key_type> auto other(const T &value, Rank<5>) -> decltype(void(value.begin())) {
    items("{\"@set\":[", value, "]}");
}
template <class T> auto other(const T &value, Rank<4>) -> decltype(void(value.begin())) { items("[", value, "]"); }
template <template <class...> class T, class... Types>
auto other(const T<Types...> &value, Rank<3>) -> decltype(void(value.valueless_by_exception())) {
    alternative(value, At<0>(), At<sizeof...(Types)>());
}
template <template <class...> class T, class... Types>
auto other(const T<Types...> &value, Rank<2>) -> decltype(void(get<0>(value))) {
    seedjudge_raw("{\"@tuple\":["), fields(value, At<0>(), At<sizeof...(Types)>()), seedjudge_raw("]}");
}
template <class T> auto other(const T &value, Rank<1>) -> decltype(void(value.first), void(value.second)) {
    seedjudge_raw("{\"@tuple\":["), report(value.first), seedjudge_raw(","), report(value.second), seedjudge_raw("]}");
}
/* A priority queue, in the order in which its items leave. Nothing uses it afterwards. */
template <class T, class = typename T::value_compare>
auto other(const T &value, Rank<2>) -> decltype(void(value.top()), void(const_cast<T &>(value).pop())) {
    seedjudge_raw("[");
    for (const char *gap = ""; !value.empty(); gap = ",") {
        seedjudge_raw(gap), report(value.top()), const_cast<T &>(value).pop();
    }
    seedjudge_raw("]");
}
/* A stack or a queue shows its container only to a class that is derived from it. */
template <class T> struct Adaptor : T {
    template <class Self = Adaptor> static auto inside(const T &value) -> decltype(value.*&Self::c) {
        return value.*&Self::c;
    }
};
template <class T, class = typename T::container_type>
auto other(const T &value, Rank<1>) -> decltype(void(Adaptor<T>::inside(value))) {
    items("[", Adaptor<T>::inside(value), "]");
}
template <class T> auto other(const T &value, Rank<1>) -> decltype(void(value.to_ullong()), void(value.to_string())) {
    report(value.to_string());
}
template <class T> void other(const T &, Rank<0>) { seedjudge_raw("{\"@opaque\":\"an object\"}"); }
template <class T> void put(const T &value, Best rank) { other(value, rank); }
template <class T> void report(const T &value) { put(value, Best()); }

/* The comma reports any value. After a call that returns nothing it is the built-in one. */
struct End { bool has_reported; };
template <class T> End operator,(const T &value, End) { return report(value), End{true}; }
inline void finish(End end) { if (!end.has_reported) seedjudge_raw("null"); }

}

#define SEEDJUDGE_REPORT(call) seedjudge::finish((call, seedjudge::End{false}))

#endif
#endif
