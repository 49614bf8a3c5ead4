#include "ui/document/examples.h"
#include "ui/document/workspace.h"
#include "ui/window/file_actions.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineOption>
#include <QCommandLineParser>
#include <QScreen>

#include <cstdio>
#include <span>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Quotalab");
    QApplication::setDesktopFileName("quotalab");
    QApplication::setApplicationVersion(QUOTALAB_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription("Design HTCondor group quotas, and see who gets what.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "A scenario, or config files and ads. Each may be a pipe, - or gzip.",
                                 "[FILE...]");
    const QCommandLineOption example("example", "With no FILE, opens an example in place of the start page.");
    parser.addOption(example);
    // A file's name may be in any encoding. Latin-1 carries all bytes through Qt's parser unchanged.
    QStringList words;
    for (const char* word : std::span(argv, argv + argc)) {
        words << QString::fromLatin1(word);
    }
    parser.process(words);
    std::vector<std::string> paths;
    for (const QString& word : parser.positionalArguments()) {
        paths.push_back(word.toLatin1().toStdString());
    }
    if (const auto cause = quotalab::standardInputTwiceIn(paths)) {
        std::fprintf(stderr, "quotalab: %s\n", cause->c_str());
        return 1;
    }

    quotalab::Workspace workspace;
    quotalab::MainWindow window(workspace);
    window.resize(window.size().boundedTo(window.screen()->availableSize()));
    window.show();
    if (!window.files().offerLostWork()) {
        if (!paths.empty()) {
            window.files().open(paths);
        } else if (parser.isSet(example)) {
            window.files().openExample(quotalab::examples().front());
        }
    }
    return QApplication::exec();
}
