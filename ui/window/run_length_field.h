#pragma once

#include <QLineEdit>

namespace quotalab {

class Workspace;

/// RunLengthField shows how long the scenario runs, and takes a time such as "2 days" or a number of cycles.
class RunLengthField : public QLineEdit {
    Q_OBJECT

public:
    explicit RunLengthField(Workspace& workspace);

    /// Takes what has been typed, if anything has.
    void confirm();

private:
    void showLength();

    Workspace& m_workspace;
};

} // namespace quotalab
