mod packets;
mod playback;
