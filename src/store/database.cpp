#include "store/database.h"

#include <sqlite3.h>

#include "base/error.h"

namespace mlassay {

Database::Database(fs::path file) : file_(std::move(file)), connection_(nullptr, sqlite3_close) {
    constexpr int kPatienceMilliseconds = 30'000;  // for another run to finish a write
    sqlite3* connection = nullptr;
    const int result = sqlite3_open(file_.c_str(), &connection);
    connection_.reset(connection);
    if (result != SQLITE_OK) fail();
    sqlite3_busy_timeout(connection, kPatienceMilliseconds);
}

std::vector<Database::Row> Database::execute(const std::string& sql, const std::vector<std::string>& parameters) {
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, nullptr) != SQLITE_OK) fail();
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
    int position = 0;
    for (const std::string& parameter : parameters) {
        if (sqlite3_bind_text64(prepared, ++position, parameter.data(), parameter.size(), SQLITE_STATIC, SQLITE_UTF8) !=
            SQLITE_OK)
            fail();
    }
    std::vector<Row> rows;
    for (int result = sqlite3_step(prepared); result != SQLITE_DONE; result = sqlite3_step(prepared)) {
        if (result != SQLITE_ROW) fail();
        Row& row = rows.emplace_back();
        for (int column = 0; column < sqlite3_column_count(prepared); ++column) {
            const auto* bytes = static_cast<const char*>(sqlite3_column_blob(prepared, column));
            row.emplace_back(bytes, bytes + sqlite3_column_bytes(prepared, column));
        }
    }
    return rows;
}

void Database::fail() const {
    const int code = sqlite3_errcode(connection_.get());
    const bool is_damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    std::string detail = is_damaged ? ": move it away to start a new one" : "";
    // SQLite's own words for these name no cause.
    const int cause = sqlite3_system_errno(connection_.get());
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0)
        detail = fmt::format(" ({})", std::generic_category().message(cause));
    throw Error("{}: {}{}", file_.string(), sqlite3_errmsg(connection_.get()), detail);
}

}  // namespace mlassay
