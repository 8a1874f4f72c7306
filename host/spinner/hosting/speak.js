// Run by Windows' own script host, with the words as its one argument. Flag 16 says that they are not XML.
new ActiveXObject("SAPI.SpVoice").Speak(WScript.Arguments(0), 16);
