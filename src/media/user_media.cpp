#include "media/user_media.h"

#include <atomic>
#include <future>
#include <thread>

#include "base/error.h"
#include "base/sha256.h"
#include "base/text.h"
#include "media/formats.h"
#include "media/media_list.h"
#include "media/table.h"

namespace mlassay {
namespace {

/// A sample whose file is still to be read, or the reason why there is none.
struct Entry {
    Sample sample;
    std::string problem;
};

bool is_clutter(const fs::path& path) {
    const std::string name = ascii_lower(path.filename().string());
    return name.starts_with('.') || is_one_of(name, {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"});
}

void add_files(const fs::path& folder, const Sample& like, std::vector<Entry>& entries) {
    for (const fs::directory_entry& item : list_folder(folder)) {
        if (is_clutter(item.path())) continue;
        Sample sample = like;
        sample.file = item.path();
        sample.name += '/' + item.path().filename().string();
        std::error_code unknown;
        if (!is_folder(item.path())) {
            entries.push_back({sample});
        } else if (item.is_symlink(unknown)) {  // it may lead in a circle
            entries.push_back({sample, "it is a link to a folder, within a label's folder"});
        } else {
            add_files(item.path(), sample, entries);
        }
    }
}

std::vector<Entry> list_labelled_folders(const fs::path& root) {
    std::vector<Entry> entries;
    for (const fs::directory_entry& item : list_folder(root)) {
        if (is_clutter(item.path())) continue;
        const std::string name = item.path().filename().string();
        if (is_folder(item.path())) {
            add_files(item.path(), {.label = std::string(trim(name)), .name = name}, entries);
        } else if (is_one_of(ascii_lower(item.path().extension().string()),
                             {".jpg", ".jpeg", ".png", ".gif", ".bmp", ".webp", ".wav", ".flac", ".mp3", ".ogg"})) {
            entries.push_back({{.name = name}, "it has no label: move it into a folder that is named for one"});
        }
    }
    if (entries.empty()) throw Error("it has no files in folders that are named for their labels, such as dog/1.jpg");
    return entries;
}

std::vector<Entry> list_rows(const fs::path& list) {
    const std::optional<std::string> bytes = read_file(list);
    if (!bytes) throw Error("it can't be read. Check its permissions");
    std::vector<Entry> entries;
    for (const ListedInput& input : read_media_list(*bytes)) {
        Sample sample{.medium = Medium::text, .label = input.label, .text = input.text};
        sample.name = fmt::format("{}:{}", list.filename().string(), input.line);
        if (!input.file.empty()) {
            fs::path file = list.parent_path() / input.file;
            if (!is_file(file)) file = list.parent_path() / replace_all(input.file, "\\", "/");
            // Beside a text, a file that isn't there only says where the text came from.
            if (is_file(file) || input.text.empty()) sample.file = file.lexically_normal();
        }
        entries.push_back({sample, input.problem});
    }
    if (entries.empty()) throw Error("it has no rows below its header");
    return entries;
}

void load(Sample& sample, const SizeLimits& limits) {
    if (!sample.file.empty()) {
        if (!is_file(sample.file)) throw Error("there is no file {}", sample.file.string());
        std::error_code error;
        if (fs::file_size(sample.file, error) > limits.file.amount())
            throw Error("it is larger than {}", limits.file.text());
        const std::optional<std::string> bytes = read_file(sample.file);
        if (!bytes) throw Error("it can't be read");
        if (ascii_lower(sample.file.extension().string()) != ".txt") {
            sample.medium = check_format(*bytes, limits.picture).medium;
            sample.sha256 = sha256(*bytes);
            return;
        }
        sample.medium = Medium::text;
        sample.text = decode_text(*bytes).value_or("");
        sample.file.clear();
        if (trim(sample.text).empty()) throw Error("it holds no text");
    }
    sample.sha256 = sha256(sample.text);
}

/// On several threads, since a camera's pictures make gigabytes to hash.
void load_all(std::vector<Entry>& entries, const SizeLimits& limits) {
    constexpr unsigned kMostThreads = 8;
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t at = next++; at < entries.size(); at = next++) {
            try {
                if (entries[at].problem.empty()) load(entries[at].sample, limits);
            } catch (const Error& error) {
                entries[at].problem = error.what();
            }
        }
    };
    std::vector<std::future<void>> threads(std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads));
    for (std::future<void>& thread : threads) thread = std::async(std::launch::async, work);
    for (std::future<void>& thread : threads) thread.get();
}

std::vector<Entry> read_path(const fs::path& path, const SizeLimits& limits) {
    if (!is_folder(path) && !is_file(path)) throw Error("there is no such file or folder");
    const fs::path absolute = fs::absolute(path);
    std::vector<Entry> entries = is_folder(path) ? list_labelled_folders(absolute) : list_rows(absolute);
    load_all(entries, limits);
    if (std::ranges::none_of(entries, &std::string::empty, &Entry::problem))
        throw Error("nothing in it can be used. The first is {}: {}", entries[0].sample.name, entries[0].problem);
    return entries;
}

}  // namespace

std::vector<Sample> read_user_media(const std::vector<fs::path>& paths, std::vector<std::string>& skipped,
                                    const SizeLimits& limits) {
    std::vector<Sample> samples;
    for (const fs::path& path : paths) {
        try {
            for (Entry& entry : read_path(path, limits)) {
                entry.sample.source = path.string();
                if (entry.problem.empty()) {
                    samples.push_back(std::move(entry.sample));
                } else {
                    const fs::path folder = is_folder(path) ? path : path.parent_path();
                    skipped.push_back(fmt::format("{}: {}", (folder / entry.sample.name).string(), entry.problem));
                }
            }
        } catch (const Error& error) {
            throw Error("--media {}: {}", path.string(), error.what());
        }
    }
    return samples;
}

}  // namespace mlassay
