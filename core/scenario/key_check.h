#pragma once

#include "core/base/problem.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// Checks the values of one object of a scenario, and reports under their keys. A check returns whether it passed.
class KeyCheck {
public:
    /// `path` is empty for the scenario itself.
    KeyCheck(Problems& problems, std::string path) : m_problems(problems), m_path(std::move(path)) {}

    /// Returns the key of a list's entry, such as "jobs[2]".
    static std::string entryKey(const std::string& list, std::size_t index);

    void fail(const std::string& key, const std::string& code, const std::string& message) const;
    void warn(const std::string& key, const std::string& code, const std::string& message) const;

    bool whole(const std::string& key, std::int64_t value, std::int64_t least, std::int64_t most) const;
    bool number(const std::string& key, double value, double least, double most) const;
    bool time(const std::string& key, Seconds value) const;

    /// Checks that the text is not empty, and is on one line.
    bool name(const std::string& key, const std::string& text) const;
    void expression(const std::string& key, const std::string& text) const;
    void attributes(const AttributeTexts& attributes) const;
    bool resources(const ResourceAmounts& resources) const;

private:
    template <typename T>
    void attributeNames(const std::string& key, const std::map<std::string, T>& values) const;
    void outOfRange(const std::string& key, bool tooLarge, const std::string& bound, const std::string& value) const;

    Problems& m_problems;
    std::string m_path;
};

} // namespace quotalab
