#pragma once

#include "core/fixes/fixes.h"
#include "ui/common/card_list.h"
#include "ui/common/lazy_refresh.h"

namespace quotalab {

class Workspace;

/// FindingList shows what goes wrong in the run. A click shows the evidence, and each fix can be previewed or applied.
class FindingList : public CardList {
    Q_OBJECT

public:
    explicit FindingList(Workspace& workspace, QWidget* parent = nullptr);

private:
    void fill();
    void addCard(std::size_t index);
    void addFixes(Card& card, std::size_t index);
    void showEvidence(const Finding& finding);

    Workspace& m_workspace;
    LazyRefresh m_refresh{*this, [this] { fill(); }};
};

} // namespace quotalab
