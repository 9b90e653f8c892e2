/* What a probe uses to report a value, as JSON. It includes nothing, so it clashes with nothing.
   It is read ahead of the student's code, and builds as C89 and as C++98. */
#pragma GCC system_header
#ifndef SEEDJUDGE_EXTERN

#ifdef __cplusplus
#define SEEDJUDGE_EXTERN extern "C"
#else
#define SEEDJUDGE_EXTERN extern
#endif

#if defined SEEDJUDGE_KEEP_LOOPS && !defined __clang__
#pragma GCC optimize("no-tree-loop-distribute-patterns")
#endif

/* Our macros expand after the student's, which may have changed `int` or `double`. */
#define SEEDJUDGE_TYPE(name, type) typedef type seedjudge_##name;
SEEDJUDGE_TYPE(int, int)

SEEDJUDGE_EXTERN void seedjudge_run(int number);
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

SEEDJUDGE_TYPE(flag, _Bool) SEEDJUDGE_TYPE(letter, char)
SEEDJUDGE_TYPE(letters, char *) SEEDJUDGE_TYPE(fixed_letters, const char *)
SEEDJUDGE_TYPE(tiny, signed char) SEEDJUDGE_TYPE(utiny, unsigned char)
SEEDJUDGE_TYPE(short, short) SEEDJUDGE_TYPE(ushort, unsigned short) SEEDJUDGE_TYPE(uint, unsigned)
SEEDJUDGE_TYPE(long, long) SEEDJUDGE_TYPE(ulong, unsigned long)
SEEDJUDGE_TYPE(huge, long long) SEEDJUDGE_TYPE(uhuge, unsigned long long)
SEEDJUDGE_TYPE(float, float) SEEDJUDGE_TYPE(double, double) SEEDJUDGE_TYPE(precise, long double)

/* A call that returns nothing reads as a null pointer. */
#define SEEDJUDGE_VALUE(call) \
    __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(call), void), (call, (void *)0), call)

#define SEEDJUDGE_REPORT(call) \
    __extension__ _Generic(SEEDJUDGE_VALUE(call), \
        seedjudge_flag: seedjudge_bool, seedjudge_letter: seedjudge_char, \
        seedjudge_letters: seedjudge_text, seedjudge_fixed_letters: seedjudge_text, \
        seedjudge_tiny: seedjudge_signed, seedjudge_utiny: seedjudge_unsigned, \
        seedjudge_short: seedjudge_signed, seedjudge_ushort: seedjudge_unsigned, \
        seedjudge_int: seedjudge_signed, seedjudge_uint: seedjudge_unsigned, \
        seedjudge_long: seedjudge_signed, seedjudge_ulong: seedjudge_unsigned, \
        seedjudge_huge: seedjudge_signed, seedjudge_uhuge: seedjudge_unsigned, \
        seedjudge_float: seedjudge_real, seedjudge_double: seedjudge_real, seedjudge_precise: seedjudge_real, \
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
inline void put(float value, Best) { seedjudge_real(value); }
inline void put(double value, Best) { seedjudge_real(value); }
inline void put(long double value, Best) { seedjudge_real(value); }
#define SEEDJUDGE_WHOLE(type) \
    inline void put(signed type value, Best) { seedjudge_signed(value); } \
    inline void put(unsigned type value, Best) { seedjudge_unsigned(value); }
SEEDJUDGE_WHOLE(char) SEEDJUDGE_WHOLE(short) SEEDJUDGE_WHOLE(int)
SEEDJUDGE_WHOLE(long) SEEDJUDGE_WHOLE(long long)
#if __cplusplus >= 201103L
inline void put(decltype(nullptr), Best) { seedjudge_raw("null"); }
#endif

/* An exact match, so that nothing is converted to one of the types above. It is always called
   by its full name, since the student may have a `report` too. */
template <class T> void report(const T &value);
template <class T> void items(const char *start, const T &value, const char *end) {
    const char *gap = "";
    seedjudge_raw(start);
    for (__decltype(value.begin()) item = value.begin(); item != value.end(); ++item)
        seedjudge_raw(gap), seedjudge::report(*item), gap = ",";
    seedjudge_raw(end);
}

/* A parameter that is never passed, and leaves out an overload whose expression has no meaning. */
#define SEEDJUDGE_IF(expression) __decltype(void(expression)) * = 0

template <class T> void other(T *value, Rank<11>) { seedjudge_pointer(value); }
template <class T> struct IfEnum : If<__is_enum(T)> {};
template <class T> typename IfEnum<T>::Then other(const T &value, Rank<10>) {
    seedjudge_signed(static_cast<long long>(value));
}
template <class T> void other(const T &value, Rank<9>, SEEDJUDGE_IF(seedjudge_bytes(value.substr(0).data(), 0))) {
    seedjudge_bytes(value.data(), value.size());
}
template <class T> void other(const T &value, Rank<8>, SEEDJUDGE_IF(value.has_value()), SEEDJUDGE_IF(*value)) {
    value.has_value() ? seedjudge::report(*value) : seedjudge_raw("null");
}
template <class T>
void other(const T &value, Rank<7>, typename T::element_type * = 0, SEEDJUDGE_IF(seedjudge_pointer(value.get()))) {
    seedjudge_pointer(value.get());
}
template <class T>
void other(const T &value, Rank<6>, typename T::mapped_type * = 0, SEEDJUDGE_IF(value.at(value.begin()->first))) {
    seedjudge::items("{\"@map\":[", value, "]}");
}
template <class T> void other(const T &value, Rank<5>, typename T::key_type * = 0, SEEDJUDGE_IF(value.begin())) {
    seedjudge::items("{\"@set\":[", value, "]}");
}
template <class T> void other(const T &value, Rank<4>, SEEDJUDGE_IF(value.begin() != value.end())) {
    seedjudge::items("[", value, "]");
}

#if __cplusplus >= 201103L
/* With this in sight, `get<0>` is a template's name, and the library's own is found for a tuple. */
template <int> void get();
template <int> struct At {};
template <class T, int N> void fields(const T &, At<N>, At<N>) {}
template <class T, int N, int Count> void fields(const T &value, At<N>, At<Count> count) {
    seedjudge_raw(N ? "," : ""), seedjudge::report(get<N>(value)), fields(value, At<N + 1>(), count);
}
template <class T, int N> void alternative(const T &, At<N>, At<N>) {}
template <class T, int N, int Count> void alternative(const T &value, At<N>, At<Count> count) {
    value.index() == N ? seedjudge::report(get<N>(value)) : alternative(value, At<N + 1>(), count);
}
template <template <class...> class T, class... Types>
void other(const T<Types...> &value, Rank<3>, SEEDJUDGE_IF(value.valueless_by_exception())) {
    alternative(value, At<0>(), At<sizeof...(Types)>());
}
template <template <class...> class T, class... Types>
void other(const T<Types...> &value, Rank<2>, SEEDJUDGE_IF(get<0>(value))) {
    seedjudge_raw("{\"@tuple\":["), fields(value, At<0>(), At<sizeof...(Types)>()), seedjudge_raw("]}");
}
#endif

template <class T> void other(const T &value, Rank<1>, SEEDJUDGE_IF(value.first), SEEDJUDGE_IF(value.second)) {
    seedjudge_raw("{\"@tuple\":["), seedjudge::report(value.first), seedjudge_raw(",");
    seedjudge::report(value.second), seedjudge_raw("]}");
}
/* A priority queue, in the order in which its items leave. Nothing uses it afterwards. */
template <class T>
void other(const T &value, Rank<2>, typename T::value_compare * = 0, SEEDJUDGE_IF(value.top()),
           SEEDJUDGE_IF(const_cast<T &>(value).pop())) {
    seedjudge_raw("[");
    for (const char *gap = ""; !value.empty(); gap = ",") {
        seedjudge_raw(gap), seedjudge::report(value.top()), const_cast<T &>(value).pop();
    }
    seedjudge_raw("]");
}
/* A stack or a queue shows its container only to a class that is derived from it. */
template <class T> struct Adaptor : T {
    template <class Self> static __decltype(((const T *)0)->*&Self::c) inside(const T &value) {
        return value.*&Self::c;
    }
};
template <class T>
void other(const T &value, Rank<1>, typename T::container_type * = 0,
           SEEDJUDGE_IF(Adaptor<T>::template inside<Adaptor<T> >(value))) {
    seedjudge::items("[", Adaptor<T>::template inside<Adaptor<T> >(value), "]");
}
template <class T> void other(const T &value, Rank<1>, SEEDJUDGE_IF(value.to_ulong()), SEEDJUDGE_IF(value.to_string())) {
    seedjudge::report(value.to_string());
}
template <class T> void other(const T &, Rank<0>) { seedjudge_raw("{\"@opaque\":\"an object\"}"); }
template <class T> void put(const T &value, Best rank) { seedjudge::other(value, rank); }
template <class T> void report(const T &value) { seedjudge::put(value, Best()); }

/* The comma reports any value. After a call that returns nothing it is the built-in one. */
enum End { seedjudge_silent, seedjudge_reported };
template <class T> End operator,(const T &value, End) { return seedjudge::report(value), seedjudge_reported; }
inline void seedjudge_finish(End end) { if (end == seedjudge_silent) seedjudge_raw("null"); }

}

#define SEEDJUDGE_REPORT(call) seedjudge::seedjudge_finish((call, seedjudge::seedjudge_silent))

#endif
#endif
