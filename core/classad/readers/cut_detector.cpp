#include "core/classad/readers/cut_detector.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

/// So many attributes are in order only if a program printed them.
constexpr std::size_t surelyPrinted = 12;
/// A short list of `-attributes` may have as few as this.
constexpr std::size_t probablyPrinted = 4;

bool comesBefore(std::string_view name, std::string_view other) {
    return compareIgnoringCase(name, other) < 0;
}

bool isInOrder(const std::vector<Ad::Entry>& attributes) {
    return std::ranges::is_sorted(attributes, comesBefore,
                                  [](const Ad::Entry& entry) -> std::string_view { return entry->name.spelling(); });
}

/// In the layout that has one ad for all accounts, a number follows the name.
bool isLastOfAnAccount(std::string_view name) {
    return name.starts_with("WeightedResourcesUsed") || name.starts_with("WeightedUnchargedTime");
}

} // namespace

void CutDetector::seeLine(std::string_view line) {
    const char initial = lowerCase(line.front());
    if (initial < m_initial) {
        m_stretchBefore = std::exchange(m_stretch, {m_ads.line()});
    }
    m_initial = initial;
    ++m_stretch.lines;
    m_mayEndAccounts = initial == 'w' && m_stretch.lines >= surelyPrinted && isLastOfAnAccount(line);
}

void CutDetector::endAd() {
    if (m_stretch.lines >= surelyPrinted && m_stretchBefore.lines >= surelyPrinted &&
        !std::exchange(m_hasWarnedOfJoin, true)) {
        m_ads.warnOfCut(m_stretch.firstLine,
                        "Another ad seems to start here with no empty line before it, so the two are read as one. "
                        "The one above may have been cut short.");
    }
    m_initial = '\0';
    m_stretch = m_stretchBefore = {};
    m_mayEndAccounts = false;

    const std::vector<Ad::Entry>& attributes = m_ads.attributes();
    if (attributes.empty()) {
        return;
    }
    const std::string& ending = attributes.back()->name.spelling();
    if (m_earliestEnding.empty() || comesBefore(ending, m_earliestEnding)) {
        m_earliestEnding = ending;
    }
    if (comesBefore(m_latestEnding, ending)) {
        m_latestEnding = ending;
    }
    constexpr int linesChecked = 1000;
    m_allInOrder = m_allInOrder && (m_ads.line() > linesChecked || isInOrder(attributes));
    m_fewestAttributes = std::min(m_fewestAttributes, attributes.size());
    m_mostAttributes = std::max(m_mostAttributes, attributes.size());
}

void CutDetector::checkEnd(bool isInMidLine) {
    const std::vector<Ad::Entry>& attributes = m_ads.attributes();
    if (attributes.empty()) {
        return;
    }
    const std::string& ending = attributes.back()->name.spelling();
    const bool isFirst = m_earliestEnding.empty();
    const bool isPrinted = m_allInOrder && isInOrder(attributes) &&
                           (isFirst ? attributes.size() >= surelyPrinted : m_mostAttributes >= probablyPrinted);
    // A lone ad has no others to go by, and every whole ad of a slot or a submitter gets as far as this.
    const std::string_view expected = isFirst ? std::string_view("WeightedRunningJobs") : m_latestEnding;
    const bool stopsEarly = isPrinted && !isLastOfAnAccount(ending) && comesBefore(ending, expected);
    const int lastLine = m_ads.line() - (isInMidLine ? 0 : 1);
    const std::string remedy = " If it is whole, add an empty line at its end.";
    if (stopsEarly && !isFirst && m_fewestAttributes >= surelyPrinted && comesBefore(ending, m_earliestEnding)) {
        m_ads.advanceLines(lastLine - m_ads.line());
        BadAds cut = cutShortIn("an ad");
        cut.message += remedy;
        throw cut;
    }
    if (isInMidLine && (isPrinted || !isFirst)) {
        m_ads.warnOfOpenEnd();
    } else if (stopsEarly) {
        m_ads.warnOfCut(lastLine, "The last ad stops at " + ending +
                                      ", without the empty line that HTCondor prints after an ad, so the file may "
                                      "have been cut short." +
                                      remedy);
    }
}

} // namespace quotalab::classad
