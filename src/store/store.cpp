#include "store/store.h"

#include "base/error.h"
#include "base/sha256.h"
#include "source/source.h"
#include "store/call_path.h"

namespace mlassay {
namespace {

fs::path file_in(const fs::path& project) { return project / ".mlassay" / "store.sqlite"; }

fs::path prepared_file(const fs::path& project) {
    const fs::path ignore = file_in(project).replace_filename(".gitignore");
    if (read_file(ignore).value_or("").empty()) write_file(ignore, "*\n");
    return file_in(project);
}

}  // namespace

bool Store::exists_in(const fs::path& project) { return is_file(file_in(project)); }

// The default rollback journal is kept: a write-ahead log doesn't work on the network drives of many clusters.
Store::Store(const fs::path& project)
    : project_(project), inbox_(file_in(project).replace_filename("inbox")), database_(prepared_file(project)) {
    const int version = std::stoi(database_.execute("PRAGMA user_version").at(0).at(0));
    if (version > kFormatVersion) {
        throw Error("{} was written by a newer mlassay (format {}): upgrade this one", file_in(project).string(),
                    version);
    }
    if (!database_.execute("SELECT 1 FROM sqlite_master WHERE name = 'examples'").empty()) return;
    database_.execute("BEGIN IMMEDIATE");
    database_.execute(R"(CREATE TABLE IF NOT EXISTS findings (
        target TEXT NOT NULL, id TEXT NOT NULL, kind TEXT NOT NULL, file TEXT NOT NULL, line INTEGER NOT NULL,
        message TEXT NOT NULL, input TEXT NOT NULL, settings TEXT NOT NULL, stored_case TEXT NOT NULL,
        UNIQUE (target, id)))");
    database_.execute(R"(CREATE TABLE IF NOT EXISTS recordings (
        call TEXT NOT NULL, sha256 TEXT NOT NULL, request TEXT NOT NULL, answer TEXT NOT NULL,
        UNIQUE (call, sha256, request)))");
    database_.execute(R"(CREATE TABLE IF NOT EXISTS examples (
        target TEXT PRIMARY KEY, settings TEXT NOT NULL, cases TEXT NOT NULL))");
    database_.execute(fmt::format("PRAGMA user_version = {}", kFormatVersion));
    database_.execute("COMMIT");
}

void Store::save(const Finding& finding, Json settings) {
    settings["path"] =
        store_path(path_to(finding, [&](const std::string& file) { return Source::read(project_ / file).lines(); }));
    const std::scoped_lock lock(mutex_);
    const Place& place = finding.frame.place;
    database_.execute("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                      {finding.target, finding.id, finding.kind, place.file, std::to_string(place.line),
                       finding.message, finding.input, to_text(settings), to_text(finding.stored_case)});
}

std::vector<StoredFinding> Store::of_target(const std::string& target) { return select("target = ?", target); }

std::vector<StoredFinding> Store::with_id_prefix(const std::string& prefix) {
    return select("instr(id, ?) = 1", prefix);
}

void Store::outdate(const std::string& target) {
    const std::scoped_lock lock(mutex_);
    database_.execute(R"(UPDATE findings
        SET settings = json_set(json_remove(settings, '$.fix', '$.tried'), '$.outdated', json('true')) WHERE target = ?)",
                      {target});
}

void Store::save_examples(const std::string& target, const Json& settings, const Json& cases) {
    const std::scoped_lock lock(mutex_);
    database_.execute("INSERT OR REPLACE INTO examples VALUES (?, ?, ?)", {target, to_text(settings), to_text(cases)});
}

void Store::save_searched(const std::string& target, const Json& code) {
    const std::scoped_lock lock(mutex_);
    database_.execute("CREATE TABLE IF NOT EXISTS searched (target TEXT PRIMARY KEY, code TEXT NOT NULL)");
    database_.execute("INSERT OR REPLACE INTO searched VALUES (?, ?)", {target, to_text(code)});
}

std::map<std::string, Json> Store::searched() {
    const std::scoped_lock lock(mutex_);
    std::map<std::string, Json> found;
    if (database_.execute("SELECT 1 FROM sqlite_master WHERE name = 'searched'").empty()) return found;
    for (const Database::Row& row : database_.execute("SELECT * FROM searched"))
        found[row[0]] = Json::parse(row[1], nullptr, false);
    return found;
}

std::vector<StoredFinding> Store::examples() {
    const std::scoped_lock lock(mutex_);
    std::vector<StoredFinding> found;
    for (const Database::Row& row : database_.execute("SELECT * FROM examples ORDER BY target"))
        found.push_back({"", row[0], Json::parse(row[1], nullptr, false), Json::parse(row[2], nullptr, false)});
    return found;
}

void Store::record(const Json& recording) {
    const std::scoped_lock lock(mutex_);
    database_.execute("INSERT OR REPLACE INTO recordings VALUES (?, ?, ?, ?)",
                      {text_member(recording, "call"), text_member(recording, "sha256"),
                       to_text(member(recording, "request")), to_text(member(recording, "answer"))});
    remove_tree(inbox_file(recording));
}

fs::path Store::inbox_file(const Json& recording) const {
    const Json key{member(recording, "call"), member(recording, "sha256"), member(recording, "request")};
    return inbox_ / (sha256(to_text(key)) + ".json");
}

std::vector<Json> Store::recordings() {
    std::vector<Json> all;
    for (const fs::directory_entry& entry : list_folder(inbox_)) {
        Json left = Json::parse(read_file(entry.path()).value_or(""), nullptr, false);
        if (member(left, "format") != 1) continue;  // it is still being written, or by a newer mlassay
        try {
            record(left);
            remove_tree(entry.path());
        } catch (const Error&) {
            all.push_back(std::move(left));  // a store that can only be read
        }
    }
    const std::scoped_lock lock(mutex_);
    for (const Database::Row& row : database_.execute("SELECT * FROM recordings ORDER BY call, sha256, request")) {
        all.push_back({{"format", 1},
                       {"call", row[0]},
                       {"sha256", row[1]},
                       {"request", Json::parse(row[2], nullptr, false)},
                       {"answer", Json::parse(row[3], nullptr, false)}});
    }
    return all;
}

void Store::check_writable() {
    const std::scoped_lock lock(mutex_);
    database_.execute(fmt::format("PRAGMA user_version = {}", kFormatVersion));
}

std::vector<StoredFinding> Store::select(const std::string& condition, const std::string& parameter) {
    const std::scoped_lock lock(mutex_);
    const std::string sql =
        "SELECT id, target, settings, stored_case FROM findings WHERE " + condition + " ORDER BY rowid DESC";
    std::vector<StoredFinding> found;
    for (const Database::Row& row : database_.execute(sql, {parameter})) {
        found.push_back({row[0], row[1], Json::parse(row[2], nullptr, false), Json::parse(row[3], nullptr, false)});
    }
    return found;
}

}  // namespace mlassay
