#pragma once

#include <QFrame>

class QLabel;

namespace quotalab {

class Workspace;

/// SituationNotice says which situation the views show in place of the scenario, and leads back. It is hidden while
/// they show the scenario as it is.
class SituationNotice : public QFrame {
    Q_OBJECT
public:
    explicit SituationNotice(Workspace& workspace);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Workspace& m_workspace;
    QLabel* m_situation;
    QLabel* m_verdict;
};

} // namespace quotalab
