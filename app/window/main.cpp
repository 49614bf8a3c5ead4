#include "ui/document/examples.h"
#include "ui/document/workspace.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Quotalab");
    QApplication::setApplicationVersion(QUOTALAB_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription("Design HTCondor group quotas, and see who gets what.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "A scenario, or config files and ads. By default, an example.", "[FILE...]");
    parser.process(application);

    quotalab::Workspace workspace;
    quotalab::MainWindow window(workspace);
    // The example is also what remains if the files cannot be read.
    workspace.loader().openExample(quotalab::examples().front());
    window.show();
    if (!parser.positionalArguments().isEmpty()) {
        workspace.loader().open(parser.positionalArguments());
    }
    return QApplication::exec();
}
