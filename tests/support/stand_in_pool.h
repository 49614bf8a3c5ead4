#pragma once

#include <QStringList>
#include <QTemporaryDir>

#include <string>
#include <vector>

namespace quotalab::test {

/// Returns the config, slots, queue, priorities and history of a recording in tests/data/sites.
std::vector<std::string> siteFiles(const std::string& site);

/// While it lives, HTCondor's tools on PATH are stand-ins that print the files of its folder. See stand-in-tool.
class StandInPool {
public:
    /// It has one negotiator at <cm>, and the schedds ap1@example.org and ap2@example.org at <ap1> and <ap2>.
    static StandInPool ofSite(const std::string& site) { return StandInPool(siteFiles(site)); }
    /// The files are in the order of siteFiles().
    explicit StandInPool(const std::vector<std::string>& files);
    ~StandInPool();
    StandInPool(const StandInPool&) = delete;
    StandInPool& operator=(const StandInPool&) = delete;

    std::string path(const std::string& file) const;
    std::string read(const std::string& file) const;
    void write(const std::string& file, const std::string& text) const;
    void append(const std::string& file, const std::string& text) const { write(file, read(file) + text); }
    /// Returns the tools' command lines so far.
    QStringList calls() const;

    static std::string daemonAd(const std::string& type, const std::string& name, const std::string& address);

private:
    QTemporaryDir m_folder;
    QByteArray m_path = qgetenv("PATH");
};

} // namespace quotalab::test
