#pragma once

#include "core/base/text.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace quotalab::classad {

/// An attribute's name. It keeps its spelling and compares without regard to case.
class Name {
public:
    explicit Name(std::string_view spelling) : m_spelling(spelling), m_hash(hashOf(spelling)) {}

    const std::string& spelling() const { return m_spelling; }
    std::uint64_t hash() const { return m_hash; }

    bool operator==(const Name& other) const {
        return m_hash == other.m_hash &&
               (m_spelling == other.m_spelling || equalIgnoringCase(m_spelling, other.m_spelling));
    }

    /// FNV-1a of the lower-case spelling.
    static constexpr std::uint64_t hashOf(std::string_view spelling) {
        std::uint64_t hash = 0xcbf29ce484222325U;
        for (const char letter : spelling) {
            hash = (hash ^ static_cast<unsigned char>(lowerCase(letter))) * 0x100000001b3U;
        }
        return hash;
    }

    struct Hash {
        std::size_t operator()(const Name& name) const { return name.hash(); }
    };

private:
    std::string m_spelling;
    std::uint64_t m_hash;
};

} // namespace quotalab::classad
