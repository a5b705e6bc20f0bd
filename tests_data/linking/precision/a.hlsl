float Dim(float level);
float Halve(float level);

[shader("pixel")]
min16float Dimmed(min16float level : LEVEL) : SV_Target { return level * (min16float)Dim(level); }

[shader("pixel")]
min16float Halved(min16float level : LEVEL) : SV_Target { return level * (min16float)Halve(level); }
