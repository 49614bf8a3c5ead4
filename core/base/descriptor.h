#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace quotalab {

/// An open file's descriptor, which it closes. Qt's file classes cannot open a file whose name is not UTF-8.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(other.release()) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor() {
        if (isOpen()) {
            close(m_number);
        }
    }

    bool isOpen() const { return m_number >= 0; }
    int number() const { return m_number; }
    int release() { return std::exchange(m_number, -1); }

    /// Returns false, with the cause in errno, unless all of it was written.
    bool writeAll(std::string_view bytes) const {
        while (!bytes.empty()) {
            const ssize_t count = write(m_number, bytes.data(), bytes.size());
            if (count < 0) {
                return false;
            }
            bytes.remove_prefix(static_cast<std::size_t>(count));
        }
        return true;
    }

private:
    int m_number;
};

/// Returns why the last system call failed.
inline std::string systemErrorText() {
    return std::generic_category().message(errno);
}

} // namespace quotalab
