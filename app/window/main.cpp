#include "ui/document/examples.h"
#include "ui/document/workspace.h"
#include "ui/window/file_actions.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineOption>
#include <QCommandLineParser>
#include <QScreen>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Quotalab");
    QApplication::setDesktopFileName("quotalab");
    QApplication::setApplicationVersion(QUOTALAB_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription("Design HTCondor group quotas, and see who gets what.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "A scenario, or config files and ads.", "[FILE...]");
    const QCommandLineOption example("example", "With no FILE, opens an example in place of the start page.");
    parser.addOption(example);
    parser.process(application);

    quotalab::Workspace workspace;
    quotalab::MainWindow window(workspace);
    window.resize(window.size().boundedTo(window.screen()->availableSize()));
    window.show();
    if (!window.files().offerLostWork()) {
        if (!parser.positionalArguments().isEmpty()) {
            window.files().open(parser.positionalArguments());
        } else if (parser.isSet(example)) {
            window.files().openExample(quotalab::examples().front());
        }
    }
    return QApplication::exec();
}
