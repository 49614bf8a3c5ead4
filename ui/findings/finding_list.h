#pragma once

#include "core/findings/findings.h"
#include "ui/common/card_list.h"
#include "ui/common/lazy_refresh.h"

#include <variant>

namespace quotalab {

class FindingWords;
class FoldingLine;
class Workspace;

/// FindingList has a line for each broken promise and for each thing that goes wrong in the run. One at a time is
/// unfolded: the first, until the user chooses.
class FindingList : public CardList {
    Q_OBJECT

public:
    explicit FindingList(Workspace& workspace, QWidget* parent = nullptr);

    /// Unfolds the gravest finding that passes the test. It returns false if there is none.
    bool unfoldFinding(const std::function<bool(const Finding&)>& isWanted);
    /// Likewise for the first broken promise.
    bool unfoldPromise();

private:
    /// A subject is what a line is about: a finding, or a promise by its row in the matrix.
    using Subject = std::variant<std::monostate, Finding, std::size_t>;

    void fill();
    void addFinding(std::size_t index, const FindingWords& words);
    void addBrokenPromises();
    void addLine(Subject subject, FoldingLine* line);
    void unfold(const FoldingLine* chosen);
    bool unfoldFirst(const std::function<bool(const Subject&)>& isWanted);

    Workspace& m_workspace;
    std::vector<std::pair<Subject, FoldingLine*>> m_lines;
    /// This is the user's choice, which outlasts edits. It is the monostate if the user folded every line.
    std::optional<Subject> m_chosen;
    LazyRefresh m_refresh{*this, [this] { fill(); }};
};

} // namespace quotalab
