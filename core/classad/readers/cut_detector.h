#pragma once

#include "core/classad/readers/ad_builder.h"

namespace quotalab::classad {

/// A cut detector tells where `-long` text stops inside an ad. That form has no closing mark, so it goes by two habits
/// of HTCondor's tools. They print an ad's attributes in the order of their names, whereas people type a few in any
/// order. And all but condor_userprio end each ad with an empty line, so an ad that has one is never in doubt.
class CutDetector {
public:
    /// The builder must outlive it, and gets its warnings.
    explicit CutDetector(AdBuilder& ads) : m_ads(ads) {}

    /// Takes each line of an ad, trimmed and not empty.
    void seeLine(std::string_view line);
    /// Whether such a line starts something new, right after the end of condor_userprio's output.
    bool followsAccounts(std::string_view line) const {
        return m_mayEndAccounts && lowerCase(line.front()) < m_initial;
    }
    /// Must be called before the builder ends its ad.
    void endAd();
    /// Judges the ad that is open at the end of the file. It throws BadAds where the cut is beyond doubt.
    void checkEnd(bool isInMidLine);

private:
    /// Lines whose initials never fall.
    struct Stretch {
        int firstLine = 0;
        std::size_t lines = 0;
    };

    AdBuilder& m_ads;

    // These describe the ad in the making.
    char m_initial = '\0';
    Stretch m_stretch;
    Stretch m_stretchBefore;
    bool m_mayEndAccounts = false;

    // These describe the ads before it.
    std::string m_earliestEnding; ///< Of the names that they ended with. Empty if there were none.
    std::string m_latestEnding;
    bool m_allInOrder = true;
    std::size_t m_fewestAttributes = SIZE_MAX;
    std::size_t m_mostAttributes = 0;
    bool m_hasWarnedOfJoin = false;
};

} // namespace quotalab::classad
