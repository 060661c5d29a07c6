#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "base/json.h"
#include "model/finding.h"
#include "store/database.h"

namespace mlassay {

struct StoredFinding {
    std::string id;
    std::string target;
    Json settings;  // those of its run that a replay needs
    Json stored_case;
};

/// The findings of earlier runs and the answers that they paid for, in `.mlassay/`. Any thread may use it, and so may
/// several runs at once. Each method throws `Error` where the store can't be read or written.
class Store {
public:
    static constexpr int kFormatVersion = 1;

    static bool exists_in(const fs::path& project);

    /// Makes the store if there is none.
    explicit Store(const fs::path& project);

    /// Adds the `path` to its line, as the source has it now, to the settings.
    void save(const Finding& finding, Json settings);

    /// The newest first.
    std::vector<StoredFinding> of_target(const std::string& target);
    std::vector<StoredFinding> with_id_prefix(const std::string& prefix);
    /// Marks a target's findings as `outdated` and forgets their fixes, before a run stores those that still hold.
    void outdate(const std::string& target);

    /// The passing cases that cover a target's branches, in place of those of its last run.
    void save_examples(const std::string& target, const Json& settings, const Json& cases);
    /// They have no id, and a list of cases.
    std::vector<StoredFinding> examples();

    /// What tells the code that each target had when it last got all its time.
    void save_searched(const std::string& target, const Json& code);
    std::map<std::string, Json> searched();

    /// A line of a recordings file, with its request.
    void record(const Json& recording);
    /// Also takes in what the inbox holds.
    std::vector<Json> recordings();
    /// Where the process that pays for this recording's answer leaves it, so that it outlasts a run that is killed
    /// before `record`.
    [[nodiscard]] fs::path inbox_file(const Json& recording) const;
    void check_writable();

private:
    std::vector<StoredFinding> select(const std::string& condition, const std::string& parameter);

    fs::path project_;
    fs::path inbox_;
    std::mutex mutex_;
    Database database_;
};

}  // namespace mlassay
