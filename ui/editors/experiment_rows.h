#pragma once

#include <vector>

class QWidget;

namespace quotalab {

class Document;

/// A row of the settings form for each kind of experiment. They follow the document by themselves.
std::vector<QWidget*> createExperimentRows(Document& document);

} // namespace quotalab
