#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
using namespace std;

int main(int argc, char *argv[]) {
    string from, to;
    bool sizes = false;
    for (int i = 1; i < argc; i++) {
        string word = argv[i];
        if (word == "-s") sizes = true;
        else if (word == "-o") to = argv[++i];
        else from = word;
    }
    if (from == "") {
        cerr << "Usage: pack [-s] [-o OUTPUT] FILE\n";
        return 2;
    }
    ifstream in(from, ios::binary);
    if (!in) {
        cerr << "No such file: " << from << "\n";
        return 1;
    }
    string text(istreambuf_iterator<char>(in), {}), packed;
    for (size_t i = 0, length; i < text.size(); i += length) {
        for (length = 1; i + length < text.size() && text[i + length] == text[i];) length++;
        packed += char(length);
        packed += text[i];
    }
    ofstream(to == "" ? from + ".rle" : to, ios::binary) << packed;
    if (sizes) cout << text.size() << " -> " << packed.size() << " bytes\n";
}
