#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int last;

void child(char *text) {
    char *argv[100];
    int n = 0;
    for (char *w = strtok(text, " \n"); w; w = strtok(NULL, " \n")) {
        if (*w == '<') dup2(open(strtok(NULL, " \n"), O_RDONLY), 0);
        else if (*w == '>') dup2(open(strtok(NULL, " \n"), O_WRONLY | O_CREAT, 0644), 1);
        else argv[n++] = w;
    }
    argv[n] = NULL;
    execvp(argv[0], argv);
    dprintf(1, "%s: not found\n", argv[0]);
    _exit(127);
}

int main(void) {
    char line[256], word[256], argument[256];
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "%s %s", word, argument) < 1) continue;
        if (strcmp(word, "exit") == 0) return atoi(argument);
        if (strcmp(word, "cd") == 0) {
            last = chdir(argument) ? 1 : 0;
            continue;
        }
        if (strcmp(word, "status") == 0) {
            dprintf(1, "%d\n", last);
            last = 0;
            continue;
        }
        int in = -1, p[2];
        pid_t pid = -1;
        for (char *rest = line; rest;) {
            char *text = strsep(&rest, "|");
            pipe(p);
            pid = fork();
            if (pid == 0) {
                if (in >= 0) dup2(in, 0);
                if (rest) dup2(p[1], 1);
                close(p[0]);
                close(p[1]);
                child(text);
            }
            close(in);
            close(p[1]);
            in = p[0];
        }
        close(in);

        waitpid(pid, &last, 0);
        while (wait(NULL) != -1) continue;
        last = WEXITSTATUS(last);
    }
}
