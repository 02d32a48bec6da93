"""Answers a prompt with SmolLM2, from one module that examples/smollm2.cpp compiles.

    python examples/generate.py "What is the capital of France?"

Needs `pip install transformers jinja2`, for the hub and the tokenizer only.
"""

import argparse
import subprocess
from pathlib import Path

from huggingface_hub import snapshot_download
from transformers import AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PROGRAM = Path(__file__).parents[1] / "build/examples/smollm2"


def main() -> int:
    parser = argparse.ArgumentParser(description="Answers a prompt with SmolLM2.")
    parser.add_argument("prompt")
    parser.add_argument("--model", default=MODEL, help="a name on the hub, or a folder")
    parser.add_argument("--tokens", type=int, default=40, help="the most to generate")
    parser.add_argument("--program", default=PROGRAM, help="the built smollm2 example")
    args = parser.parse_args()

    folder = args.model
    if not Path(folder).is_dir():
        folder = snapshot_download(folder, allow_patterns=["*.json", "*.txt", "*.safetensors"])
    tokenizer = AutoTokenizer.from_pretrained(folder)
    chat = [{"role": "user", "content": args.prompt}]
    prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True)["input_ids"]

    command = [args.program, folder, str(args.tokens), *map(str, prompt)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        tokens, shown = [], 0
        for line in process.stdout:
            tokens.append(int(line))
            # A character can span tokens, so an unfinished one is held back.
            text = tokenizer.decode(tokens, skip_special_tokens=True).rstrip("\ufffd")
            print(text[shown:], end="", flush=True)
            shown = len(text)
    print()
    return process.returncode


if __name__ == "__main__":
    raise SystemExit(main())
