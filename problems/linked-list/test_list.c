#include <assert.h>

#include "list.h"

static List *counting_down_from(int count) {
    List *list = list_new();
    for (int value = 1; value <= count; value++) list_push(list, value);
    return list;
}

void test_a_new_list_is_empty(void) {
    assert(list_length(list_new()) == 0);
}

void test_the_last_in_is_the_first_out(void) {
    List *list = counting_down_from(2);
    assert(list_pop(list) == 2);
    assert(list_pop(list) == 1);
    assert(list_length(list) == 0);
}

void test_remove_from_the_middle(void) {
    List *list = counting_down_from(3);
    assert(list_remove(list, 2));
    assert(list_pop(list) == 3);
    assert(list_pop(list) == 1);
}

void test_remove_from_the_front(void) {
    List *list = counting_down_from(3);
    assert(list_remove(list, 3));
    assert(list_pop(list) == 2);
}

void test_remove_what_is_not_there(void) {
    List *list = counting_down_from(3);
    assert(!list_remove(list, 9));
    assert(list_length(list) == 3);
}

void test_remove_from_an_empty_list(void) {
    assert(!list_remove(list_new(), 1));
}
