"""A pretrained encoder that also reads each word's confidences, and is tuned with the tagger."""

import torch
from torch import Tensor, nn

from slu.errors import InputError, needing
from slu.pretrained.pieces import Pieces

LEARNING_RATE = 5e-5
MOST_PIECES = 510


class PretrainedEncoder(nn.Module):
    def __init__(self, name: str, numbers: int, width: int) -> None:
        """`name` is a folder or a model on the hub. A place has `numbers`, and leaves `width` wide."""
        super().__init__()
        with needing("encoder", "`encoder`"):
            from transformers import AutoConfig, AutoModel, AutoModelForTextEncoding, AutoTokenizer
        try:
            tokenizer = AutoTokenizer.from_pretrained(name)
            config = AutoConfig.from_pretrained(name)
            loader = AutoModelForTextEncoding if config.is_encoder_decoder else AutoModel
            self.model = loader.from_pretrained(name, attn_implementation="eager", dtype=torch.float32)
        except (OSError, ValueError) as error:
            raise InputError(f"the encoder `{name}` cannot be loaded: {error}") from None
        cutter = tokenizer.backend_tokenizer
        cutter.no_padding()
        cutter.enable_truncation(min(MOST_PIECES, getattr(config, "max_position_embeddings", 512) - 2))
        self.tokenizer: bytes = cutter.to_str().encode()
        # Pieces that training never shows must stay where the others are.
        table = self.model.get_input_embeddings().requires_grad_(False)
        self.doubts = nn.Linear(numbers, table.embedding_dim, bias=False)
        self.output = nn.Linear(config.hidden_size, width)
        nn.init.zeros_(self.doubts.weight)

    def pieces(self) -> Pieces:
        return Pieces(self.tokenizer)

    def forward(self, pieces: Tensor, owners: Tensor, numbers: Tensor) -> Tensor:
        """Each place's mean over its pieces. An owner of 0 is padding."""
        rows = torch.arange(1, numbers.shape[1] + 1, device=owners.device)
        owned = (owners[:, :, None] == rows).float()
        inputs = self.model.get_input_embeddings()(pieces) + 0.1 * owned @ self.doubts(numbers)
        states = self.model(inputs_embeds=inputs, attention_mask=(owners > 0).long()).last_hidden_state
        return (owned / owned.sum(1, keepdim=True).clamp(min=1)).transpose(1, 2) @ self.output(states)
