#include "app/cli/matrix_table.h"

#include "app/cli/output.h"
#include "app/cli/text_table.h"
#include "core/promises/promise_words.h"

namespace quotalab::cli {
namespace {

std::string cellText(const Promise& promise, const Reading& reading) {
    const std::string margin = marginText(promise, reading);
    if (reading.status == PromiseStatus::Broken) {
        return "BROKEN" + (margin.empty() ? "" : " " + margin);
    }
    return margin.empty() ? nameOf(reading.status) : margin;
}

} // namespace

std::string numberedSentence(const std::vector<Promise>& promises, std::size_t promise) {
    return "[" + std::to_string(promise) + "] " + sentenceOf(promises[promise]);
}

void printMatrix(const Matrix& matrix) {
    constexpr std::size_t promisesAcross = 7;
    for (std::size_t first = 0; first < matrix.promises.size(); first += promisesAcross) {
        std::vector<std::vector<std::string>> rows{{"situation"}};
        for (const Situation& situation : matrix.situations) {
            rows.push_back({situation.name});
        }
        for (std::size_t promise = first; promise < std::min(first + promisesAcross, matrix.promises.size());
             ++promise) {
            rows.front().push_back("[" + std::to_string(promise) + "]");
            for (std::size_t situation = 0; situation < matrix.situations.size(); ++situation) {
                rows[situation + 1].push_back(
                    cellText(matrix.promises[promise], matrix.cells[promise][situation].worst));
            }
        }
        printFigures(rows);
        print("\n");
    }
    print(matrixNote(matrix) + "\n");
    for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
        if (matrix.statusOf(promise) == PromiseStatus::Broken) {
            const std::size_t situation = matrix.worstSituationOf(promise).value();
            print("\n" + numberedSentence(matrix.promises, promise) + ": broken, worst in " +
                  matrix.situations[situation].name + ".\n    " +
                  describe(matrix.promises[promise], matrix.cells[promise][situation]) + "\n");
        }
    }
}

} // namespace quotalab::cli
