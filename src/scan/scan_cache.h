#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/results.h"
#include "scan/project_files.h"

namespace mlassay {

struct ScanAnswer {
    std::vector<TargetResult> targets;
    std::vector<std::string> notes;
    Census census;
};

/// A file in `.mlassay/` with one answer, and the survey of the project that it rests on.
/// Nothing that goes wrong with it is an error: the scan is then made anew.
class ScanCache {
public:
    /// `question` is all else that the answer depends on.
    ScanCache(const ProjectFiles& project, const std::string& name, std::string_view question);

    [[nodiscard]] std::optional<ScanAnswer> load() const;
    void save(const ScanAnswer& answer) const;

private:
    const ProjectFiles& project_;
    fs::path file_;
    std::string heading_;
};

}  // namespace mlassay
