#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <iostream>
#include <sstream>
#include <vector>
using namespace std;

struct Stage {
    vector<string> words;
    string from, to;
};

void start(Stage &stage) {
    if (!stage.from.empty()) dup2(open(stage.from.c_str(), O_RDONLY), 0);
    if (!stage.to.empty()) dup2(creat(stage.to.c_str(), 0644), 1);
    vector<char *> argv;
    for (auto &word : stage.words) argv.push_back(word.data());
    argv.push_back(nullptr);
    execvp(argv[0], argv.data());
    cout << argv[0] << ": not found" << endl;
    _exit(127);
}

int run(vector<Stage> &stages) {
    vector<pid_t> children;
    int input = dup(0), status = 0;
    for (auto &stage : stages) {
        int ends[2];
        pipe2(ends, O_CLOEXEC);
        children.push_back(fork());
        if (children.back() == 0) {
            dup2(input, 0);
            if (&stage != &stages.back()) dup2(ends[1], 1);
            start(stage);
        }
        close(input);
        close(ends[1]);
        input = ends[0];
    }
    close(input);
    for (pid_t child : children) waitpid(child, &status, 0);
    return WEXITSTATUS(status);
}

int main() {
    int status = 0;
    for (string line; getline(cin, line);) {
        vector<Stage> stages(1);
        istringstream in(line);
        for (string word; in >> word;) {
            if (word == "|") stages.emplace_back();
            else if (word == "<") in >> stages.back().from;
            else if (word == ">") in >> stages.back().to;
            else stages.back().words.push_back(word);
        }
        auto &words = stages[0].words;
        if (words.empty()) continue;
        if (words[0] == "exit") return stoi(words[1]);
        if (words[0] == "cd") {
            status = chdir(words[1].c_str()) == 0 ? 0 : 1;
        } else if (words[0] == "status") {
            cout << status << endl;
            status = 0;
        } else {
            status = run(stages);
        }
    }
}
