#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void move(int from, int to) {
    if (from == to) return;
    dup2(from, to);
    close(from);
}

/* Becomes the program that `words` names. */
static void become(char **words) {
    for (char **word = words; *word; word++) {
        if (!strcmp(*word, "<")) move(open(word[1], O_RDONLY), 0);
        else if (!strcmp(*word, ">")) move(open(word[1], O_WRONLY | O_CREAT | O_TRUNC, 0644), 1);
        else continue;
        *word = NULL;
    }
    execvp(words[0], words);
    dprintf(1, "%s: not found\n", words[0]);
    _exit(127);
}

static int run_pipeline(char **words) {
    int input = 0, status = 0;
    pid_t last = 0;
    while (words) {
        char **end = words;
        while (*end && strcmp(*end, "|")) end++;
        char **next = *end ? end + 1 : NULL;
        *end = NULL;
        int ends[2] = {-1, 1};
        if (next && pipe(ends) != 0) exit(1);
        if ((last = fork()) == 0) {
            close(ends[0]);
            move(input, 0);
            move(ends[1], 1);
            become(words);
        }
        if (input != 0) close(input);
        if (next) close(ends[1]);
        input = ends[0];
        words = next;
    }
    waitpid(last, &status, 0);
    while (wait(NULL) > 0) {}
    return WEXITSTATUS(status);
}

int main(void) {
    char line[256], *words[128];
    int status = 0;
    while (fgets(line, sizeof line, stdin)) {
        int count = 0;
        while ((words[count] = strtok(count ? NULL : line, " \n"))) count++;
        if (count == 0) continue;
        if (!strcmp(words[0], "exit")) return atoi(words[1]);
        if (!strcmp(words[0], "cd")) status = chdir(words[1]) != 0;
        else if (!strcmp(words[0], "status")) status = dprintf(1, "%d\n", status) < 0;
        else status = run_pipeline(words);
    }
}
