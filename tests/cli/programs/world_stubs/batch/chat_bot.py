import telebot
from config import TOKEN

bot = telebot.TeleBot(TOKEN)

@bot.message_handler(content_types=["photo"])
def on_photo(message):
    content = bot.download_file(bot.get_file(message.photo[-1].file_id).file_path)
    name = _labels(content)[0]  # bug
    if message.chat.type == "private":
        bot.reply_to(message, "I see: " + name)

bot.polling()
