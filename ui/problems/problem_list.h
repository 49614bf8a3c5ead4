#pragma once

#include "core/validation/diagnosis.h"
#include "ui/common/card_list.h"
#include "ui/common/lazy_refresh.h"

namespace quotalab {

class Workspace;

/// ProblemList shows the workspace's problems. Choosing one jumps to its cause, and its button mends it.
class ProblemList : public CardList {
    Q_OBJECT

public:
    explicit ProblemList(Workspace& workspace, QWidget* parent = nullptr);

private:
    void fill();
    void addCard(const Diagnosis& diagnosis);
    void mend(const Problem& problem);

    Workspace& m_workspace;
    std::optional<Problems> m_shown;
    LazyRefresh m_refresh{*this, [this] { fill(); }};
};

} // namespace quotalab
