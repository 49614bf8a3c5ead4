#pragma once

#include "core/base/problem.h"

#include <QListWidget>

namespace quotalab {

class Workspace;

/// The workspace's problems. Choosing one jumps to its cause.
class ProblemList : public QListWidget {
    Q_OBJECT
public:
    explicit ProblemList(Workspace& workspace, QWidget* parent = nullptr);

private:
    void fill();

    Workspace& m_workspace;
    Problems m_problems;
};

} // namespace quotalab
