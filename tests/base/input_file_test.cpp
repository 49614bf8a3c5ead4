#include "core/base/files.h"
#include "core/base/folder.h"
#include "tests/support/gzipped.h"
#include "tests/support/suite.h"

#include <QTest>

#include <filesystem>
#include <random>
#include <sys/stat.h>
#include <thread>

using namespace quotalab;

class InputFileTest : public QObject {
    Q_OBJECT

    static constexpr std::int64_t roomy = 64 << 20;

    static std::string digits(std::size_t count) {
        std::mt19937 random(1);
        std::string text;
        while (text.size() < count) {
            text += std::to_string(random()) + "\n";
        }
        return text.substr(0, count);
    }

    /// No name here is UTF-8.
    std::string newPath() { return m_folder.path() + "/caf\xE9-" + std::to_string(++m_files); }

    std::string fileOf(const std::string& bytes) {
        std::string path = newPath();
        writeFile(path, bytes);
        return path;
    }

    /// It must be read to its end.
    std::string pipeOf(const std::string& bytes) {
        std::string path = newPath();
        mkfifo(path.c_str(), S_IRWXU);
        m_writers.emplace_back([path, bytes] { writeFile(path, bytes); });
        return path;
    }

    ScratchFolder m_folder;
    int m_files = 0;
    std::vector<std::jthread> m_writers;

private slots:
    void givesTheSameBytesEveryTime_data() {
        QTest::addColumn<int>("size");
        // The last two are at and past the size up to which a pipe is kept in memory.
        for (const int size : {0, 1, 1 << 20, 4 << 20, (5 << 20) + 7}) {
            QTest::addRow("%d bytes", size) << size;
        }
    }

    void givesTheSameBytesEveryTime() {
        QFETCH(const int, size);
        const std::string text = digits(static_cast<std::size_t>(size));
        const std::size_t half = text.size() / 2;
        const std::string members = test::gzipped(text.substr(0, half)) + test::gzipped(text.substr(half));
        for (const InputFile& file : InputFiles{fileOf(text), pipeOf(text), fileOf(members), pipeOf(members)}) {
            QVERIFY(file.head().value == text.substr(0, InputFile::headBytes));
            QVERIFY(readFile(file, roomy).value == text);
            QVERIFY(readFile(file, size).value == text);
        }
    }

    void readsAPipeThatIsNamedTwiceOnce() {
        const std::string path = pipeOf("text");
        for (const InputFile& file : InputFiles{path, path}) {
            QCOMPARE(readFile(file, roomy).value, "text");
        }
    }

    void refusesGzipThatIsCutAnywhere() {
        const std::string packed = test::gzipped(digits(200));
        // One byte is too little to be known as gzip.
        for (std::size_t size = 2; size < packed.size(); ++size) {
            const std::string path = size % 2 == 0 ? fileOf(packed.substr(0, size)) : pipeOf(packed.substr(0, size));
            const auto [text, problems] = readFile(path, roomy);
            QVERIFY(!text);
            QCOMPARE(problems.at(0).where.file, path);
            QVERIFY(problems.at(0).message.find("cut short") != std::string::npos);
        }
    }

    void refusesDamagedGzip() {
        const std::string packed = test::gzipped(digits(9000));
        std::string flipped = packed;
        flipped[flipped.size() / 2] ^= 1;
        for (const std::string& bytes : {flipped, packed + digits(300), packed + "A = 1\n", packed + "\x1f"}) {
            QCOMPARE(readFile(fileOf(bytes), roomy).problems.at(0).code, "damaged-gzip");
            QCOMPARE(readFile(pipeOf(bytes), roomy).problems.at(0).code, "damaged-gzip");
        }
    }

    void limitsTheUnpackedSizeAndStopsThere() {
        const std::string packed = test::gzipped(std::string(20 << 20, 'x'));
        QCOMPARE(readFile(fileOf(packed), 1 << 20).problems.at(0).code, "limit");
        const InputFile pipe = pipeOf(test::gzipped(std::string(8 << 20, 'x')));
        QCOMPARE(readFile(pipe, 1 << 20).problems.at(0).code, "limit");
        QVERIFY(pipe.size() <= 2 << 20);
    }

    void stopsWaitingForAPipeWhenCancelled() {
        const std::string path = newPath();
        QCOMPARE(mkfifo(path.c_str(), S_IRWXU), 0);
        QVERIFY(!InputFile(path).receive(1, [](std::int64_t, std::int64_t) { return false; }));
    }

    void saysWhyAFileCannotBeRead() {
        QCOMPARE(readFile(newPath(), roomy).problems.at(0).message, "Cannot read it: No such file or directory.");
        QCOMPARE(readFile(m_folder.path(), roomy).problems.at(0).message, "Cannot read it: Is a directory.");
    }

    void refusesToWriteToNoName() {
        QCOMPARE(writeFile("", "text").at(0).message, "Cannot write it: No such file or directory.");
    }

    void writesToWhereALinkPoints() {
        const std::string target = newPath();
        const std::string link = newPath();
        std::filesystem::create_symlink(std::filesystem::path(target).filename(), link);
        for (const std::string text : {"new", "replaced"}) {
            QVERIFY(writeFile(link, text).empty());
            QVERIFY(std::filesystem::is_symlink(link));
            QCOMPARE(readFile(target, roomy).value, text);
        }
    }
};

QUOTALAB_SUITE(InputFileTest)
#include "input_file_test.moc"
