#pragma once

#include <QWidget>

namespace quotalab {

/// ImportCommands shows the commands that print a live pool, ready to copy.
class ImportCommands : public QWidget {
    Q_OBJECT
public:
    ImportCommands();
};

} // namespace quotalab
