#pragma once

#include "core/base/problem.h"

#include <QWidget>

class QComboBox;

namespace quotalab {

class ConfigEditor;
class Workspace;

/// ConfigView shows the config's text, with a choice of file where it has several.
class ConfigView : public QWidget {
    Q_OBJECT

public:
    explicit ConfigView(Workspace& workspace, QWidget* parent = nullptr);

private:
    void listFiles();
    void showLocation(const Location& where);

    Workspace& m_workspace;
    QComboBox* m_chooser;
    ConfigEditor* m_editor;
    std::vector<std::string> m_files; ///< The edited one first.
};

} // namespace quotalab
