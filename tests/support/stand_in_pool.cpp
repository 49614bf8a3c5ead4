#include "tests/support/stand_in_pool.h"

#include "core/base/files.h"
#include "tests/support/suite.h"

#include <QFile>

namespace quotalab::test {
namespace {

std::string wholeFile(const std::string& path) {
    return readFile(path, 1 << 30).value.value_or("");
}

} // namespace

std::vector<std::string> siteFiles(const std::string& site) {
    std::vector<std::string> files;
    for (const char* name : {"site.conf", "status.long.gz", "q.long.gz", "userprio.long.gz", "history.long.gz"}) {
        files.push_back(dataPath("sites/" + site + "/" + name));
    }
    return files;
}

StandInPool::StandInPool(const std::vector<std::string>& files) {
    for (const char* tool : {"status", "q", "userprio", "history", "config_val"}) {
        QFile::link(QString::fromStdString(sourcePath("tests/support/stand-in-tool")),
                    m_folder.filePath(QString("condor_") + tool));
    }
    write("summary-cm", "# NEGOTIATOR $CondorVersion: 25.7.2 $\n\n# from /etc/condor/config.d/50-site.conf\n" +
                            wholeFile(files.at(0)));
    std::size_t next = 1;
    for (const char* name : {"status.long", "q.long", "userprio.long", "history.long"}) {
        write(name, wholeFile(files.at(next++)));
    }
    write("daemons.long", daemonAd("Negotiator", "cm.example.org", "cm") +
                              daemonAd("Scheduler", "ap1@example.org", "ap1") +
                              daemonAd("Scheduler", "ap2@example.org", "ap2"));
    write("knobs", wholeFile(dataPath("sites/startd-knobs.txt")) + wholeFile(dataPath("sites/schedd-knobs.txt")) +
                       wholeFile(files.at(0)));
    qputenv("PATH", QByteArray(m_folder.path().toUtf8() + ":" + m_path));
}

StandInPool::~StandInPool() {
    qputenv("PATH", m_path);
}

std::string StandInPool::path(const std::string& file) const {
    return m_folder.path().toStdString() + "/" + file;
}

std::string StandInPool::read(const std::string& file) const {
    return wholeFile(path(file));
}

void StandInPool::write(const std::string& file, const std::string& text) const {
    writeFile(path(file), text);
}

QStringList StandInPool::calls() const {
    return QString::fromStdString(read("calls")).split('\n', Qt::SkipEmptyParts);
}

std::string StandInPool::daemonAd(const std::string& type, const std::string& name, const std::string& address) {
    return "CondorVersion = \"$CondorVersion: 25.7.2 $\"\nMyAddress = \"<" + address + ">\"\nMyType = \"" + type +
           "\"\nName = \"" + name + "\"\n\n";
}

} // namespace quotalab::test
