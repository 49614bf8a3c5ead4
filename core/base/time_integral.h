#pragma once

namespace quotalab {

/// An amount that changes in steps, and its sum over time since a start.
class TimeIntegral {
public:
    double level() const { return m_level; }
    double sumUpTo(double now) const { return m_sum + m_level * (now - m_since); }

    void set(double level, double now) {
        m_sum = sumUpTo(now);
        m_since = now;
        m_level = level;
    }
    void add(double change, double now) { set(m_level + change, now); }
    /// The sum starts again from 0, and the level stays.
    void restart(double now) {
        m_sum = 0;
        m_since = now;
    }

private:
    double m_level = 0;
    double m_since = 0;
    double m_sum = 0;
};

} // namespace quotalab
