#pragma once

#include "ui/forms/entry_page.h"

namespace quotalab {

/// SituationPage lists the situations in which the promises are tried, the usual ones and then the user's own.
class SituationPage : public EntryPage {
    Q_OBJECT
public:
    explicit SituationPage(Workspace& workspace);

    /// Goes to the situation that a problem's key is about, if it is about one.
    void goTo(const std::string& key);

private:
    void addSeeds();

    Document& m_document;
};

} // namespace quotalab
